package dev.okele.cli;

import dev.okele.core.kb.KnowledgeBase;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that needs a knowledge base. */
final class KbOptions {
    @Option(names = "--kb", required = true, paramLabel = "KB", order = 1, description = StoreOptions.KB)
    private String location = "";

    @Mixin
    private final StoreOptions store = new StoreOptions();

    KnowledgeBase load(RunOptions run) throws IOException {
        return store.open(location, run);
    }
}
