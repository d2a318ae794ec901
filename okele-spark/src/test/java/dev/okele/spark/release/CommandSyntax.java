package dev.okele.spark.release;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What each command accepts and demands, as words: {@code --flag}, {@code --name=} for a value, {@code --name=a} for one
 * of a fixed choice, {@code --name=*} if it repeats, {@code --name=,} if commas part values, and {@code --name!} if it is
 * required. The first positional parameter is called {@code #0}.
 */
record CommandSyntax(SetMultimap<String, String> words) {
    private static final String REQUIRED = "!";

    static CommandSyntax of(CommandSpec... programs) {
        ImmutableSetMultimap.Builder<String, String> words = ImmutableSetMultimap.builder();
        Stream.of(programs)
                .flatMap(CommandSyntax::withSubcommands)
                .forEach(command -> words.putAll(
                        command.qualifiedName(),
                        command.args().stream().flatMap(CommandSyntax::words).toList()));
        return new CommandSyntax(words.build());
    }

    /** Reads a paragraph for each command: its name, a colon and its words. */
    static CommandSyntax read(String text) {
        ImmutableSetMultimap.Builder<String, String> words = ImmutableSetMultimap.builder();
        Splitter.on("\n\n")
                .withKeyValueSeparator(':')
                .split(text)
                .forEach((command, rest) -> words.putAll(
                        command, Splitter.onPattern("\\s").omitEmptyStrings().split(rest)));
        return new CommandSyntax(words.build());
    }

    /** What is no longer accepted, and what is newly demanded. */
    List<String> breaksOf(CommandSyntax released) {
        List<String> breaks = new ArrayList<>();
        for (String command : released.words.keySet()) {
            Set<String> was = released.words.get(command);
            Set<String> now = words.get(command);
            was.stream()
                    .filter(word -> !word.endsWith(REQUIRED) && !now.contains(word))
                    .forEach(word -> breaks.add(command + " no longer takes " + word));
            now.stream()
                    .filter(word -> word.endsWith(REQUIRED) && !was.contains(word))
                    .forEach(word -> breaks.add(command + " now requires " + word));
        }
        return breaks;
    }

    private static Stream<CommandSpec> withSubcommands(CommandSpec command) {
        return Stream.concat(
                Stream.of(command),
                command.subcommands().values().stream().flatMap(sub -> withSubcommands(sub.getCommandSpec())));
    }

    private static Stream<String> words(ArgSpec argument) {
        List<String> forms = new ArrayList<>(List.of(argument.arity().min() == 0 && argument.isOption() ? "" : "="));
        if (argument.isMultiValue()) {
            forms.add("=*");
        }
        if (!argument.splitRegex().isEmpty()) {
            forms.add("=" + argument.splitRegex());
        }
        if (argument.type().isEnum()) {
            Stream.of(argument.type().getEnumConstants())
                    .forEach(choice -> forms.add("=" + choice.toString().toLowerCase(Locale.ROOT)));
        }
        if (argument.required()) {
            forms.add(REQUIRED);
        }
        Stream<String> names = argument instanceof OptionSpec option
                ? Stream.of(option.names())
                : Stream.of("#" + argument.command().positionalParameters().indexOf(argument));
        return names.flatMap(name -> forms.stream().map(form -> name + form));
    }
}
