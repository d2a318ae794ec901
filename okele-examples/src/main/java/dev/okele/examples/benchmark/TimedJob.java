package dev.okele.examples.benchmark;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import dev.okele.core.io.InputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A command of {@code okele} on the files of one folder: {@code kb.*}, {@code pages} or {@code pages.warc.gz}, {@code entities.txt},
 * {@code claims.*}, {@code candidates.tsv} and {@code known.tsv}.
 *
 * @param model a saved model, to use in place of learning
 */
record TimedJob(String command, Path folder, Optional<Path> model) {
    /** Reads {@code COMMAND=FOLDER}, or a folder whose files show the command; and then a saved model, if any. */
    static TimedJob of(String... arguments) {
        String argument = arguments[0];
        Optional<Path> model = Stream.of(arguments).skip(1).map(Path::of).findFirst();
        int equals = argument.indexOf('=');
        Path folder = Path.of(argument.substring(equals + 1));
        if (equals >= 0) {
            return new TimedJob(argument.substring(0, equals), folder, model);
        }
        TimedJob job = enrich(folder);
        String command = job.find("claims.").isPresent() && job.find("pages").isEmpty()
                ? "fuse"
                : job.find("candidates.").isPresent()
                        ? "verify"
                        : job.find("pages").isPresent() ? "enrich" : "predict";
        return new TimedJob(command, folder, model);
    }

    static TimedJob enrich(Path folder) {
        return new TimedJob("enrich", folder, Optional.empty());
    }

    TimedJob withModel(Path file) {
        return new TimedJob(command, folder, Optional.of(file));
    }

    /** The first file whose name starts so. */
    Optional<Path> find(String prefix) {
        try {
            return MoreFiles.listFiles(folder).stream()
                    .filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .findFirst();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Path file(String prefix) {
        return find(prefix).orElseThrow(() -> new IllegalArgumentException(folder + " has no " + prefix + "*"));
    }

    KnowledgeBase kb() {
        Path file = file("kb.");
        return Set.of("csv", "tsv", "xlsx").contains(InputFiles.extension(file))
                ? Spreadsheet.read(file)
                : RdfKnowledgeBase.load(file);
    }

    /** Those listed, or else the long tail. */
    List<Entity> entities(KnowledgeBase kb) throws IOException {
        return find("entities.").isEmpty()
                ? kb.longTail(Set.of())
                : Files.readAllLines(file("entities.")).stream()
                        .filter(line -> !line.isBlank())
                        .map(id -> kb.entity(id.strip()))
                        .toList();
    }

    /** What follows {@code okele}. */
    List<String> commandLine() {
        List<Object> line = Lists.newArrayList(command);
        switch (command) {
            case "fuse" -> line.add(file("claims."));
            case "verify" -> {
                Collections.addAll(line, file("candidates."), "--pages", file("pages"));
                find("known.").ifPresent(known -> Collections.addAll(line, "--known", known));
            }
            default -> {
                Collections.addAll(line, "--kb", file("kb."));
                find("pages").ifPresent(pages -> Collections.addAll(line, "--pages", pages));
                find("entities.").ifPresent(entities -> Collections.addAll(line, "--entities", entities));
                if (command.equals("extract")) {
                    Collections.addAll(line, "--extractors", "table");
                }
            }
        }
        model.ifPresent(file -> Collections.addAll(line, "--model", file));
        return line.stream().map(Object::toString).toList();
    }

    /** A program's arguments, from which {@link #of(String[])} makes this job again. */
    List<String> arguments() {
        return Stream.concat(Stream.of(command + "=" + folder), model.map(Path::toString).stream())
                .toList();
    }
}
