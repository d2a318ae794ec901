package dev.okele.examples.benchmark;

import dev.okele.Okele;
import dev.okele.core.Workers;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.Fusion;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import dev.okele.core.verify.Verdict;
import dev.okele.extract.pages.PageIndex;
import dev.okele.extract.table.TableExtractor;
import dev.okele.fusion.Majority;
import dev.okele.fusion.auto.Auto;
import dev.okele.graph.gnn.Gnn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Does a job as an application would, and prints the number of its results. */
public final class ApiRun {
    private ApiRun() {}

    public static void main(String[] arguments) throws IOException {
        TimedJob job = TimedJob.of(arguments);
        System.out.println(
                switch (job.command()) {
                    case "enrich" -> enrich(job);
                    case "extract" -> extract(job);
                    case "verify" -> verify(job);
                    case "fuse" -> fuse(job);
                    case "predict" -> predict(job);
                    default -> throw new IllegalArgumentException("choose enrich, extract, verify, fuse or predict");
                });
    }

    private static long enrich(TimedJob job) throws IOException {
        KnowledgeBase kb = job.kb();
        try (PageSource pages = PageIndex.open(job.file("pages"))) {
            EnricherBuilder builder = Okele.enricher(kb, pages);
            Enricher enricher = job.model().map(builder::load).orElseGet(builder::learn);
            AtomicLong facts = new AtomicLong();
            enricher.enrichAll(
                    job.entities(kb),
                    Wanted.PREDICTED,
                    result -> facts.addAndGet(result.facts().size()));
            return facts.get();
        }
    }

    private static long extract(TimedJob job) throws IOException {
        KnowledgeBase kb = job.kb();
        try (PageSource pages = PageIndex.open(job.file("pages"))) {
            Enricher enricher = Okele.enricher(kb, pages)
                    .extractors(List.of(new TableExtractor()))
                    .truthModel(new Majority())
                    .learn();
            return sum(
                    job.entities(kb),
                    entity ->
                            enricher.extract(entity, Wanted.PREDICTED).claims().size());
        }
    }

    private static long verify(TimedJob job) {
        List<Triple> triples = TripleFile.read(job.file("candidates.")).triples();
        try (PageSource pages = PageIndex.open(job.file("pages"))) {
            return Okele.verifier(pages)
                    .vertical(triples)
                    .known(job.find("known.").map(TripleFile::readLabelled).orElse(Map.of()))
                    .learn()
                    .verifyAll(triples)
                    .stream()
                    .filter(answer -> answer.verdict() == Verdict.SUPPORTED)
                    .count();
        }
    }

    private static long fuse(TimedJob job) {
        Fusion fusion =
                new Auto().fuse(ClaimsFile.read(job.file("claims.")).builder().build());
        return fusion.claims().items().stream()
                .mapToLong(item -> fusion.select(item, 0.5).values().size())
                .sum();
    }

    private static long predict(TimedJob job) throws IOException {
        KnowledgeBase kb = job.kb();
        PropertyPredictor.Model model = new Gnn().learn(Training.of(kb).withWorkers(Workers.allProcessors()));
        return sum(job.entities(kb), entity -> model.predict(entity).size());
    }

    private static long sum(List<Entity> entities, Function<Entity, Integer> count) {
        return Workers.allProcessors().map(entities, count).stream()
                .mapToLong(Integer::longValue)
                .sum();
    }
}
