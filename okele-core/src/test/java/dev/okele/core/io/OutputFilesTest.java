package dev.okele.core.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.InputException;
import dev.okele.core.table.TsvWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFailureLeavesTheEarlierFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("facts.tsv"), "earlier");
        assertThrows(
                IOException.class,
                () -> OutputFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }));
        assertEquals("earlier", Files.readString(file));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(file), files.toList());
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsFollowedEvenIfItsFileIsNotThereYet() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest.tsv"), Path.of("facts.tsv"));
        OutputFiles.write(link, out -> out.write('a'));
        assertTrue(Files.isSymbolicLink(link));
        assertEquals("a", Files.readString(folder.resolve("facts.tsv")));

        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThrows(InputException.class, () -> OutputFiles.write(loop, out -> {}));
    }

    @Test
    void aGzippedTableReadsBackWithOneLineARow() throws IOException {
        Path file = folder.resolve("facts.tsv.gz");
        OutputFiles.write(file, out -> {
            TsvWriter table = new TsvWriter(out, "a", "b");
            table.row("x\ty", "one\ntwo");
            table.flush();
        });
        assertEquals(0x1f, Files.readAllBytes(file)[0]);
        try (InputStream in = InputFiles.open(file)) {
            assertEquals("a\tb\nx y\tone two\n", new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }
}
