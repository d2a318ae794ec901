package dev.okele.cli;

import dev.okele.core.enrich.SavedModel;
import dev.okele.core.learn.Described;
import dev.okele.core.table.TsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Shows a saved model's settings, and what it has learned.")
final class InspectCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL", description = "A file that learn wrote.")
    private Path model = Path.of("");

    @Mixin
    private final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        run.format(List.of("tsv"));
        List<SavedModel.Line> lines = SavedModel.read(model).describe();
        run.write(out -> {
            TsvWriter table = new TsvWriter(out, "part", "site", "property", "what", "value");
            for (SavedModel.Line line : lines) {
                Described.Note note = line.note();
                table.row(line.part(), note.site(), note.property(), note.what(), note.value());
            }
            table.flush();
        });
        return 0;
    }
}
