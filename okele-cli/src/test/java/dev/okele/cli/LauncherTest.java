package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class LauncherTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"})
    void passesItsArgumentsOnAndChoosesNoCollector(String javaOptions) throws IOException, InterruptedException {
        String arguments = "enrich --kb peaks.ttl --pages crawl.warc.gz";
        Path java = Files.writeString(
                Files.createDirectory(folder.resolve("bin")).resolve("java"), "#!/bin/sh\necho \"$@\"\n");
        assertTrue(java.toFile().setExecutable(true));
        List<String> command = Lists.newArrayList(
                "sh", Path.of("src/dist/okele").toAbsolutePath().toString());
        command.addAll(Splitter.on(' ').splitToList(arguments));
        ProcessBuilder launcher =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        launcher.environment().put("JAVA_HOME", folder.toString());
        launcher.environment().put("JAVA_OPTS", javaOptions);

        Process run = launcher.start();
        String line = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertEquals(0, run.waitFor(), line);
        assertTrue(line.endsWith("Main " + arguments + "\n"), line);
        assertEquals(
                Splitter.on(' ').omitEmptyStrings().splitToList(javaOptions),
                Splitter.on(' ')
                        .splitToStream(line)
                        .filter(word -> word.startsWith("-XX:"))
                        .toList());
    }
}
