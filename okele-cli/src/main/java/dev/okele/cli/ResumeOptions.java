package dev.okele.cli;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.okele.core.batch.ResumableBatch;
import dev.okele.core.io.InputFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The option {@code --restart}, and the checksums that decide whether an unfinished batch can be resumed. */
final class ResumeOptions {
    /** These may change between runs. They do not affect the results, and the last five may have caused the interruption. */
    private static final Set<String> NOT_CHECKED = Set.of(
            "--out",
            "--threads",
            "--index",
            "--restart",
            "--contact",
            "--delay",
            "--connections",
            "--timeout",
            "--llm-timeout");

    @Option(
            names = "--restart",
            order = 92,
            description = "Discard the unfinished batch at --out; without this, it is resumed.")
    private boolean restart;

    /** Locks the batch beside the output. There is none for standard output, a pipe or a device. */
    @Nullable
    ResumableBatch open(RunOptions run) throws IOException {
        Optional<Path> out = run.file().filter(file -> !Files.exists(file) || Files.isRegularFile(file));
        if (out.isEmpty()) {
            return null;
        }
        Path folder = RunOptions.batchFolder(out.get());
        Map<String, String> inputs = new HashMap<>();
        for (OptionSpec option : run.givenOptions()) {
            if (!NOT_CHECKED.contains(option.longestName())) {
                inputs.put(option.longestName(), checksum(option, run));
            }
        }
        return restart ? ResumableBatch.restart(folder, inputs) : ResumableBatch.open(folder, inputs);
    }

    /**
     * A file counts by its content. Any other value is hashed too, since it may be a secret. Unfinished batches hold
     * these checksums under the options' longest names, so later releases must work out the same.
     */
    private static String checksum(OptionSpec option, RunOptions run) {
        Hasher all = Hashing.sha256().newHasher();
        for (String value : option.originalStringValues()) {
            File file = new File(value);
            if (option.longestName().equals("--pages")) {
                all.putUnencodedChars(run.savedPages(file.toPath()).checksum());
            } else {
                boolean isInput = file.exists()
                        && !file.isDirectory()
                        && option.paramLabel().matches("FILE|KB");
                all.putUnencodedChars(isInput ? InputFiles.checksum(file.toPath()) : value);
            }
            all.putChar('\n');
        }
        return all.hash().toString();
    }
}
