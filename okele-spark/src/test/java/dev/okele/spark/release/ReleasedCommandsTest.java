package dev.okele.spark.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static picocli.CommandLine.Model.CommandSpec.forAnnotatedObject;

import com.google.common.base.Splitter;
import dev.okele.cli.Main;
import dev.okele.core.Component;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.truth.TruthModel;
import dev.okele.spark.job.SparkJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scripts that were written for 0.1.0 still parse. The command line's own tests pin the columns of its output. */
class ReleasedCommandsTest {
    @Test
    void everyCommandTakesWhatItTook() throws IOException {
        CommandSyntax released = CommandSyntax.read(Files.readString(Path.of("src/test/release/0.1.0/commands.txt")));
        CommandSpec okele = forAnnotatedObject(Main.class);
        Main.COMMANDS.forEach(command -> okele.addSubcommand(null, forAnnotatedObject(command)));

        assertEquals(
                List.of(),
                CommandSyntax.of(okele, forAnnotatedObject(SparkJob.class)).breaksOf(released));
    }

    @Test
    void componentsKeepTheirNames() {
        assertRegistered(ValueExtractor.class, "template table markup text");
        assertRegistered(
                TruthModel.class,
                "auto okele accu accu-list precrec hybrid catd truthfinder pooled-investment ltm lca mbm bwa majority");
        assertRegistered(
                PropertyPredictor.class,
                "gnn gnn-paper popularity association-rules obligatory user-knn item-knn ease eals gmf mlp neumf");
    }

    private static void assertRegistered(Class<? extends Component> kind, String names) {
        Splitter.on(' ')
                .split(names)
                .forEach(name -> assertEquals(name, Component.named(kind, name).name()));
    }

    @Command(name = "tool")
    static final class Changed {
        @Parameters
        String file;

        @Option(names = "--flag")
        String flag;

        @Option(names = "--list")
        List<String> list;

        @Option(names = "--optional")
        String optional;

        @Option(names = "--added")
        String added;

        @Option(names = "--demanded", required = true)
        String demanded;
    }

    @Test
    void theCheckFindsEachKindOfBreakAndNoAddition() {
        CommandSyntax released = CommandSyntax.read("""
            tool:
            #0= #0! --flag --list= --list=* --list=, --gone= --optional= --optional!

            tool sub:
            --help
            """);
        assertEquals(
                List.of(
                        "tool no longer takes --flag",
                        "tool no longer takes --list=,",
                        "tool no longer takes --gone=",
                        "tool now requires --demanded!",
                        "tool sub no longer takes --help"),
                CommandSyntax.of(forAnnotatedObject(Changed.class)).breaksOf(released));
    }
}
