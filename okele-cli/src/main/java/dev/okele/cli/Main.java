package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.okele.core.Component;
import dev.okele.core.io.PipeOutputStream;
import dev.okele.core.io.TemporaryFolder;
import dev.okele.graph.store.TripleStore;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. Exits with 0 on success, 2 on bad usage or input, and 1 on any other failure. */
@Command(
        name = "okele",
        description = "Finds the facts that a knowledge base lacks about its long-tail entities.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false)
public final class Main {
    /** On newer JVMs, Lucene reports how it reads files. Held here, since a logger that no one holds forgets its level. */
    private static final Logger LUCENE = Logger.getLogger("org.apache.lucene");

    /** The subcommands, each of which is added only when it is needed. */
    public static final List<Class<?>> COMMANDS = List.of(
            EnrichCommand.class,
            ExplainCommand.class,
            LearnCommand.class,
            InspectCommand.class,
            ExtractCommand.class,
            FuseCommand.class,
            VerifyCommand.class,
            ApplyCommand.class,
            EvaluateCommand.class,
            PredictCommand.class,
            CommandLine.HelpCommand.class);

    private final Console console;
    private final Deque<TripleStore> stores = new ArrayDeque<>();

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        LUCENE.setLevel(Level.SEVERE);
        // System.out would swallow a full disk or a closed pipe.
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        Console console = new Console(out, System.err, Boolean.getBoolean("okele.terminal"));
        ExitHandler exitHandler = new ExitHandler(console);
        exitHandler.watchProcess();
        ExitHandler.exit(run(console, exitHandler, arguments));
    }

    static int run(Console console, String... arguments) {
        return run(console, new ExitHandler(console), arguments);
    }

    private static int run(Console console, ExitHandler exitHandler, String... arguments) {
        try {
            TemporaryFolder.clearAbandoned();
            return new Main(new Console(new PipeOutputStream(console.out()), console.err(), console.isTerminal()))
                    .execute(exitHandler, arguments);
        } catch (IOException | RuntimeException | Error failure) {
            return exitHandler.report(failure);
        }
    }

    private int execute(ExitHandler exitHandler, String... arguments) throws IOException {
        // A PrintWriter on the stream itself would swallow a full disk.
        StringWriter help = new StringWriter();
        try {
            int status = commandLine(arguments)
                    .setOut(new PrintWriter(help))
                    .setErr(new PrintWriter(new OutputStreamWriter(console.err(), StandardCharsets.UTF_8), true))
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((misuse, unused) -> reportMisuse(console, misuse))
                    .setExecutionStrategy(Main::checkAndExecute)
                    .setExecutionExceptionHandler((failure, command, parsed) -> exitHandler.report(failure))
                    .execute(arguments);
            if (!help.toString().isEmpty()) {
                console.out().write(help.toString().getBytes(StandardCharsets.UTF_8));
            }
            return status;
        } finally {
            stores.forEach(TripleStore::close);
        }
    }

    /** Reading the options of every command would delay a short run. */
    private CommandLine commandLine(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> arguments.length > 0
                        && !type.equals(CommandLine.HelpCommand.class)
                        && requireNonNull(type.getAnnotation(Command.class))
                                .name()
                                .equals(arguments[0]))
                .toList();
        CommandLine line = new CommandLine(this);
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line;
    }

    private static int checkAndExecute(ParseResult parsed) {
        Integer helpStatus = CommandLine.executeHelpRequest(parsed);
        if (helpStatus != null) {
            return helpStatus;
        }
        CommandLine command = requireNonNull(Iterables.getLast(parsed.asCommandLineList()));
        try {
            new OverwriteCheck(command.getParseResult()).check();
        } catch (IOException | RuntimeException failure) {
            throw new CommandLine.ExecutionException(command, "the files cannot be used", failure);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    /** Has a store closed when the command has ended. */
    static void closeAtEnd(TripleStore store, CommandLine.Model.CommandSpec command) {
        ((Main) command.root().userObject()).stores.push(store);
    }

    /** The console of the run that a command, at any depth, is part of. */
    static Console console(CommandLine.Model.CommandSpec command) {
        return ((Main) command.root().userObject()).console;
    }

    private static int reportMisuse(Console console, ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        console.say("okele: " + misuse.getMessage());
        if (misuse instanceof CommandLine.UnmatchedArgumentException
                || !command.getSubcommands().isEmpty()) {
            Stream<String> valid = command.getSubcommands().isEmpty()
                    ? command.getCommandSpec().options().stream().map(option -> option.longestName())
                    : command.getSubcommands().keySet().stream();
            console.say("Choose from: " + valid.collect(Collectors.joining(", ")));
        }
        console.say("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitHandler.BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"okele " + Component.class.getPackage().getImplementationVersion()};
        }
    }
}
