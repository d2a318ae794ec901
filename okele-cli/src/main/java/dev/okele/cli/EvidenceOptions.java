package dev.okele.cli;

import dev.okele.Okele;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.VerifierBuilder;
import dev.okele.extract.evidence.ProbabilisticKb;
import dev.okele.extract.evidence.QueryLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code verify} and {@code evaluate verification} look for evidence. */
final class EvidenceOptions {
    @Mixin
    private final PageOptions pages = new PageOptions();

    @Option(
            names = "--kb",
            paramLabel = "KB",
            order = 2,
            description = "A knowledge base, as evidence, for aliases, and in place of known triples.")
    private @Nullable String kb;

    @Mixin
    private final StoreOptions store = new StoreOptions();

    @Option(
            names = "--extracted",
            paramLabel = "FILE",
            order = 3,
            description = "A probabilistic knowledge base, such as the TSV that enrich writes.")
    private @Nullable Path extracted;

    @Option(
            names = "--query-log",
            paramLabel = "FILE",
            order = 4,
            description = "A table of search queries, with a column named query.")
    private @Nullable Path queryLog;

    @Option(
            names = "--vertical",
            split = ",",
            paramLabel = "WORD",
            order = 5,
            description = "Words of which a page must have one for its tables to count.")
    private List<String> keywords = List.of();

    @Mixin
    private final LlmOptions llm = new LlmOptions();

    boolean hasKeywords() {
        return !keywords.isEmpty();
    }

    boolean hasKnowledgeBase() {
        return kb != null;
    }

    /** The open pages, and a builder that is set up with them. */
    record Session(PageOptions.Pages pages, OpenModels models, KnowledgeBase kb, VerifierBuilder builder)
            implements AutoCloseable {
        @Override
        public void close() {
            try (models) {
                pages.close();
            }
        }
    }

    /** Reads every input, and last the pages, which take longest. */
    Session open(RunOptions run) throws IOException {
        int threads = run.workers().threads();
        KnowledgeBase base = kb == null ? MemoryKnowledgeBase.of(List.of()) : store.open(kb, run);
        List<EvidenceCollector> extra = Stream.<EvidenceCollector>concat(
                        Stream.ofNullable(extracted).map(ProbabilisticKb::read),
                        Stream.ofNullable(queryLog).map(QueryLog::read))
                .toList();
        OpenModels models = llm.open(pages.fetching());
        PageOptions.Pages opened = models.alongside(() -> pages.open(run, base));
        VerifierBuilder builder = Okele.verifier(opened.source())
                .knowledgeBase(base)
                .keywords(keywords)
                .threads(threads);
        extra.forEach(builder::addCollector);
        models.models().ifPresent(own -> own.addTo(builder));
        return new Session(opened, models, base, builder);
    }
}
