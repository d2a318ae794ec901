package dev.okele.cli;

import dev.okele.core.InputException;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Domains;
import dev.okele.core.page.PageSource;
import dev.okele.extract.pages.PageIndex;
import dev.okele.extract.pages.SavedPages;
import dev.okele.extract.pages.UnreadFiles;
import dev.okele.extract.web.WebPages;
import dev.okele.extract.web.WebPagesBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a command's pages come from. */
final class PageOptions {
    @Option(
            names = "--pages",
            paramLabel = "PATH",
            order = 2,
            description = "A WARC file, or a folder of saved pages, documents or WARC files.")
    private @Nullable Path pages;

    @Mixin
    private final WebOptions web = new WebOptions();

    @Mixin
    private final DomainOptions domains = new DomainOptions();

    @Option(
            names = "--index",
            paramLabel = "FOLDER",
            order = 2,
            description = "Keep the index of --pages here between runs. It is built again when they change.")
    private @Nullable Path indexFolder;

    /** An open page source. */
    record Pages(
            PageSource source,
            Optional<WebPages> live,
            List<UnreadFiles> unreadSaved,
            Supplier<String> description,
            Runnable closer,
            Domains domains)
            implements AutoCloseable {
        Pages(
                PageSource source,
                Optional<WebPages> live,
                List<UnreadFiles> unreadSaved,
                Supplier<String> description,
                Runnable closer) {
            this(source, live, unreadSaved, description, closer, new Domains(List.of(), List.of()));
        }

        /** What a live source has done so far. */
        Optional<WebPages.Usage> usage() {
            return live.map(WebPages::usage);
        }

        /** The files that were not read, by kind and cause. */
        List<UnreadFiles> unread() {
            return Stream.concat(unreadSaved.stream(), live.stream().flatMap(web -> web.unread().stream()))
                    .toList();
        }

        /** What has been read so far, to follow "from" in a run's summary: "412 pages". */
        String summary() {
            return description.get();
        }

        @Override
        public void close() {
            closer.run();
        }
    }

    FetchOptions fetching() {
        return web.fetching();
    }

    /** Opens the source, which may take long.
     *
     * @param kb gives a live source the names of classes and the links of entities; it may be empty
     */
    Pages open(RunOptions run, KnowledgeBase kb) {
        Domains wanted = domains.domains();
        Pages all = open(run, web.builder(run, kb).map(builder -> builder.onlyPages(wanted)));
        return new Pages(
                wanted.filter(all.source()), all.live(), all.unreadSaved(), all.description(), all.closer(), wanted);
    }

    private Pages open(RunOptions run, Optional<WebPagesBuilder> live) {
        if (pages == null && live.isEmpty()) {
            throw new InputException("name the pages: --pages, or a live source (" + WebOptions.SOURCES + ")");
        }
        try (ProgressBar progress = new ProgressBar(run.console())) {
            progress.update("Reading pages", 0, 1);
            if (pages == null) {
                WebPages source = live.orElseThrow().open();
                return new Pages(
                        source, Optional.of(source), List.of(), () -> WebOptions.describe(source), source::close);
            }
            Pages saved = openSaved(run.savedPages(pages), run);
            return live.map(builder -> alongside(saved, builder)).orElse(saved);
        }
    }

    private Pages openSaved(SavedPages crawl, RunOptions run) {
        Path kept = indexFolder == null ? run.scratch() : indexFolder;
        PageIndex index =
                kept == null ? PageIndex.open(crawl, run.workers()) : PageIndex.open(crawl, kept, run.workers());
        return new Pages(index, Optional.empty(), index.unread(), () -> describe(index), index::close);
    }

    private static Pages alongside(Pages saved, WebPagesBuilder live) {
        try {
            WebPages source = live.alongside(saved.source()).open();
            return new Pages(
                    source,
                    Optional.of(source),
                    saved.unreadSaved(),
                    () -> saved.summary() + " and " + WebOptions.describe(source),
                    () -> {
                        try (saved) {
                            source.close();
                        }
                    });
        } catch (RuntimeException failure) {
            saved.close();
            throw failure;
        }
    }

    private static String describe(PageIndex index) {
        int unread = index.skipped().size();
        return Console.count(index.size(), "page") + (unread == 0 ? "" : " (" + unread + " more unreadable)");
    }
}
