package dev.okele.cli;

import dev.okele.core.enrich.FactWriter;
import dev.okele.core.io.OutputFiles;
import dev.okele.curation.FactFormats;
import dev.okele.graph.rdf.QuickStatements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file beside a {@code .qs} output that lists what QuickStatements could not take. */
final class WithheldFactsFile {
    private @Nullable QuickStatements commands;

    static Path beside(Path out) {
        return out.resolveSibling(out.getFileName() + ".withheld.csv");
    }

    void takeFrom(FactWriter writer) {
        commands = writer instanceof QuickStatements own ? own : null;
    }

    /**
     * Writes the list if the writer had one. An earlier run's list is emptied, since it would pass for this run's; so call it
     * only once the output has replaced that run's.
     */
    void report(RunOptions run) throws IOException {
        if (commands != null) {
            List<QuickStatements.Withheld> withheld = commands.withheld();
            Path file = beside(run.file().orElseThrow());
            if (!withheld.isEmpty() || Files.exists(file)) {
                OutputFiles.write(file, out -> FactFormats.writeWithheld(withheld, out));
            }
            if (!withheld.isEmpty()) {
                run.console()
                        .say("Withheld " + Console.count(withheld.size(), "fact") + " for review, as where "
                                + withheld.get(0).reason() + "; see " + file + ".");
            }
        }
    }
}
