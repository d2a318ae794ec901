package dev.okele;

import static com.google.common.base.Preconditions.checkArgument;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.InputException;
import dev.okele.core.batch.ResumableBatch;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Unit;
import dev.okele.graph.baseline.Popularity;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumableBatchTest {
    private static final Map<String, String> INPUTS = Map.of("crawl", "first");
    private static final Lakes LAKES = new Lakes().site("survey.example", Lakes::trueFacts);
    private static final Enricher ENRICHER = LAKES.builder().threads(2).learn();
    private static final List<Entity> ENTITIES = IntStream.range(Lakes.POPULAR, Lakes.ALL)
            .mapToObj(i -> LAKES.kb.entity("lake" + i))
            .toList();
    private static final List<Enrichment> UNBROKEN =
            ENTITIES.stream().map(ENRICHER::enrich).toList();

    @TempDir
    Path folder;

    private void cancelAfter(int count) throws IOException {
        List<Enrichment> seen = new ArrayList<>();
        try (ResumableBatch batch = ResumableBatch.open(folder, INPUTS)) {
            assertThrows(
                    CancellationException.class,
                    () -> batch.enrichAll(ENRICHER, ENTITIES, Wanted.PREDICTED, result -> {
                        if (seen.add(result) && seen.size() == count) {
                            Thread.currentThread().interrupt();
                        }
                    }));
            assertTrue(Thread.interrupted());
        }
        assertEquals(UNBROKEN.subList(0, count), seen);
    }

    private long resume(List<Entity> entities) throws IOException {
        List<Enrichment> seen = new ArrayList<>();
        try (ResumableBatch batch = ResumableBatch.open(folder, INPUTS)) {
            batch.enrichAll(ENRICHER, entities, Wanted.PREDICTED, seen::add);
            assertEquals(UNBROKEN, seen);
            return batch.resumed();
        }
    }

    @Test
    void aJournalThatIsTornAnywhereResumesToTheSameResults() throws IOException {
        cancelAfter(3);
        Path journal = folder.resolve("journal");
        byte[] whole = Files.readAllBytes(journal);
        Set<Long> resumed = new TreeSet<>();

        for (int length : new int[] {2, 9, whole.length / 2, whole.length - 1, whole.length, whole.length + 9}) {
            Files.write(journal, Arrays.copyOf(whole, length));
            resumed.add(resume(ENTITIES));
            assertEquals(ENTITIES.size(), resume(ENTITIES));
        }

        assertEquals(Set.of(0L, 1L, 2L, 3L), resumed);
    }

    @Test
    void whatFailedBeforeIsTriedAgainUntilItSucceeds() throws IOException {
        PageSource pages = PageSource.of(LAKES.pages);
        Set<Entity> unlucky = Set.of(ENTITIES.get(1), ENTITIES.get(2), Iterables.getLast(ENTITIES));
        Enricher unreliable = ENRICHER.withPages(entity -> {
            if (unlucky.contains(entity)) {
                throw new UncheckedIOException(new IOException("timed out"));
            }
            return pages.candidates(entity);
        });
        try (ResumableBatch batch = ResumableBatch.open(folder, INPUTS)) {
            batch.enrichAll(
                    unreliable,
                    ENTITIES,
                    Wanted.PREDICTED,
                    result -> assertEquals(unlucky.contains(result.entity()), result.outcome() == Outcome.FAILED));
        }
        assertEquals(ENTITIES.size() - unlucky.size(), resume(ENTITIES));
        assertEquals(ENTITIES.size(), resume(ENTITIES));
    }

    @Test
    void aBatchThatMustNotBeResumedStartsAfresh() throws IOException {
        try (ResumableBatch batch = ResumableBatch.open(folder, INPUTS)) {
            batch.learn(new Lakes().builder());
            batch.preventResuming();
            batch.enrichAll(ENRICHER, ENTITIES, Wanted.PREDICTED, result -> {});
        }
        assertTrue(Files.exists(folder.resolve("model")));
        assertEquals(0, resume(ENTITIES));
        assertFalse(Files.exists(folder.resolve("model")));
    }

    @Test
    void otherInputsOrEntitiesAreRefusedUntilARestart() throws IOException {
        cancelAfter(2);
        Map<String, String> other = Map.of("crawl", "second");

        assertTrue(assertThrows(InputException.class, () -> ResumableBatch.open(folder, other))
                .getMessage()
                .contains("crawl changed"));
        assertTrue(assertThrows(InputException.class, () -> resume(Lists.reverse(ENTITIES)))
                .getMessage()
                .contains("entity 1 "));
        assertEquals(2, resume(ENTITIES));
        ResumableBatch.restart(folder, other).close();
        assertFalse(Files.exists(folder));
    }

    @Test
    void finishedResultsAreNotMixedWithThoseInAnotherUnit() throws IOException {
        cancelAfter(2);
        MemoryKnowledgeBase.Builder inFeet = MemoryKnowledgeBase.builder()
                .declare(Declaration.builder("depth").unit(Unit.of("ft")).build());
        ENTITIES.forEach(inFeet::add);
        ByteArrayOutputStream model = new ByteArrayOutputStream();
        ENRICHER.save(model);
        Enricher converted = LAKES.builder(inFeet.build()).load(new ByteArrayInputStream(model.toByteArray()));

        try (ResumableBatch batch = ResumableBatch.open(folder, INPUTS)) {
            String message = assertThrows(
                            InputException.class,
                            () -> batch.enrichAll(converted, ENTITIES, Wanted.PREDICTED, result -> {}))
                    .getMessage();
            assertTrue(message.contains("unit of 'depth' changed"), message);
        }
        assertEquals(2, resume(ENTITIES));
    }

    @Test
    void aFolderInUseOrWithOtherFilesIsLeftAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThrows(InputException.class, () -> ResumableBatch.restart(folder, INPUTS));
        assertEquals("mine", Files.readString(notes));

        Path own = folder.resolve("batch");
        try (ResumableBatch first = ResumableBatch.open(own, INPUTS)) {
            assertTrue(assertThrows(InputException.class, () -> ResumableBatch.restart(own, INPUTS))
                    .getMessage()
                    .contains("another run"));
            assertEquals(0, first.resumed());
        }
    }

    @Test
    void oneEntitysFailureStopsNoOther() {
        Entity cursed = ENTITIES.get(1);
        PageSource pages = PageSource.of(LAKES.pages);
        Enricher enricher = Okele.enricher(LAKES.kb, entity -> {
                    checkArgument(!entity.equals(cursed), "no such shelf");
                    return pages.candidates(entity);
                })
                .predictor(new Popularity())
                .learn();
        List<Enrichment> results = new ArrayList<>();

        enricher.enrichAll(ENTITIES, Wanted.PREDICTED, results::add);

        assertEquals(Outcome.FAILED, results.get(1).outcome());
        assertTrue(results.get(1).failures().get(0).contains("no such shelf"));
        assertEquals(UNBROKEN.subList(2, UNBROKEN.size()), results.subList(2, results.size()));
    }

    @Test
    void anEndlessBatchTakesOnlyAFewEntitiesAhead() {
        AtomicInteger taken = new AtomicInteger();
        Iterable<Entity> endless = () ->
                Stream.generate(() -> ENTITIES.get(taken.incrementAndGet() % 2)).iterator();

        assertThrows(
                CancellationException.class,
                () -> ENRICHER.enrichAll(endless, Wanted.PREDICTED, result -> {
                    throw new CancellationException();
                }));

        assertTrue(taken.get() < 50, taken + " taken");
    }
}
