package dev.okele.examples.benchmark;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.okele.Okele;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.extract.pages.PageIndex;
import dev.okele.extract.template.TemplateExtractor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jsoup.nodes.Document;

/** Times {@code enrich} in a warm JVM. Every call gets its pages unparsed, so only what is remembered of labels,
 * names and single lines carries over. */
final class WarmSpeed {
    private static final int LEAST_ROUNDS = 3;
    private static final Duration LEAST_TIME = Duration.ofSeconds(Integer.getInteger("seconds", 45));

    private final KnowledgeBase kb;
    private final List<Entity> entities;
    private final Enricher allFour;
    private final Enricher templates;

    private WarmSpeed(TimedJob job, PageIndex index) throws IOException {
        kb = job.kb();
        entities = job.entities(kb);
        allFour = Okele.enricher(kb, index).learn();
        templates = Okele.enricher(kb, index)
                .extractors(List.of(new TemplateExtractor()))
                .learn();
    }

    static void run(TimedJob job) throws IOException {
        try (PageIndex index = PageIndex.open(job.file("pages"))) {
            WarmSpeed speed = new WarmSpeed(job, index);
            speed.measure(
                    "the pages about an entity",
                    entity -> Lists.transform(speed.allFour.regions(entity), Region::page));
            speed.measure("all that the index proposes", index::candidates);
        }
    }

    private void measure(String which, Function<Entity, List<Page>> pagesOf) throws IOException {
        PageSource pages = unparsed(pagesOf);
        Enricher alone = copy(templates, pages, 1);
        Enricher one = copy(allFour, pages, 1);
        Enricher two = copy(allFour, pages, 2);
        double[] best = millisecondsEach(List.of(
                () -> entities.forEach(entity -> pages.candidates(entity).forEach(Page::document)),
                () -> enrichAll(alone),
                () -> enrichAll(one),
                () -> enrichAll(two)));
        report("parsing " + which, best[0], best[0]);
        report("enrich, template alone", best[1], best[0]);
        report("enrich, all four extractors", best[2], best[0]);
        System.out.printf(Locale.ROOT, "two threads are %.2f times as fast as one%n", best[2] / best[3]);
    }

    private PageSource unparsed(Function<Entity, List<Page>> pagesOf) {
        Map<String, String> html = new HashMap<>();
        SetMultimap<String, String> urls = LinkedHashMultimap.create();
        for (Entity entity : entities) {
            for (Page page : pagesOf.apply(entity)) {
                html.computeIfAbsent(page.url(), unused -> asText(page));
                urls.put(entity.id(), page.url());
            }
        }
        return entity -> urls.get(entity.id()).stream()
                .map(url -> Page.of(url, requireNonNull(html.get(url))))
                .toList();
    }

    private Enricher copy(Enricher learned, PageSource pages, int threads) throws IOException {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        learned.save(saved);
        return Okele.enricher(kb, pages).threads(threads).load(new ByteArrayInputStream(saved.toByteArray()));
    }

    private void enrichAll(Enricher enricher) {
        // Copies, since what is worked out from an entity is kept while that object lives.
        enricher.enrichAll(
                Lists.transform(entities, entity -> entity.withFacts(entity.facts())),
                Wanted.PREDICTED,
                result -> checkState(result.failures().isEmpty(), "%s", result.failures()));
    }

    /** The best round of each case. They take turns, so that a slow spell of the machine hits them all. */
    private double[] millisecondsEach(List<Runnable> cases) {
        double[] best = new double[cases.size()];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        long end = System.nanoTime() + LEAST_TIME.toNanos();
        for (int round = 0; round < LEAST_ROUNDS || System.nanoTime() < end; round++) {
            for (int i = 0; i < best.length; i++) {
                long start = System.nanoTime();
                cases.get(i).run();
                best[i] = Math.min(best[i], (System.nanoTime() - start) / 1e6 / entities.size());
            }
        }
        return best;
    }

    private static String asText(Page page) {
        Document copy = page.document().clone();
        copy.outputSettings().prettyPrint(false);
        return copy.outerHtml();
    }

    private static void report(String what, double milliseconds, double baseline) {
        System.out.printf(Locale.ROOT, "%-48s %7.2f ms %5.2f x%n", what, milliseconds, milliseconds / baseline);
    }
}
