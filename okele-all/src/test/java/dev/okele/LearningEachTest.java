package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.google.common.collect.Lists;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.extract.table.TableExtractor;
import dev.okele.extract.template.TemplateExtractor;
import dev.okele.extract.text.TextExtractor;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LearningEachTest {

    @Test
    void whatTheFoldsShareHoldsNoPage() {
        Lakes lakes = new Lakes();
        List<WeakReference<Page>> made = Collections.synchronizedList(new ArrayList<>());
        Training all = Training.of(lakes.kb).withRegions(lake -> {
            Page page = Page.of("https://guide.example/" + lake.id(), "<p>" + lake.label() + " is 12 m deep.");
            made.add(new WeakReference<>(page));
            return List.of(Region.wholePage(page));
        });

        Iterator<? extends ValueExtractor.Model> models =
                new TextExtractor().learnEach(List.of(all, all)).iterator();
        assertNotNull(models.next());

        System.gc();
        assertEquals(
                Lakes.POPULAR, made.stream().filter(page -> page.refersTo(null)).count());
        assertNotNull(models.next());
    }

    static Stream<ValueExtractor> extractors() {
        return Stream.of(new TemplateExtractor(), new TableExtractor(), new TextExtractor());
    }

    /** Else what one fold shares with the next would let it see the examples that it is measured on. */
    @ParameterizedTest
    @MethodSource("extractors")
    void sharedWorkGivesTheModelsOfSeparateLearning(ValueExtractor extractor) {
        Lakes lakes = new Lakes()
                .site("survey.example", Lakes::trueFacts)
                .site(
                        "guide.example",
                        lake -> "<p>%s is %d m deep. It drains into %s, and anglers catch %s there."
                                .formatted(
                                        Lakes.name(lake),
                                        Lakes.depth(lake),
                                        Lakes.river(lake),
                                        String.join("s and ", Lakes.fish(lake))));
        PageSource pages = PageSource.of(lakes.pages);
        Training all =
                Training.of(lakes.kb).withRegions(lake -> Lists.transform(pages.candidates(lake), Region::wholePage));
        List<Training> trainings = List.of(
                all,
                all.withExamples(all.examples().subList(0, 3)),
                all.withExamples(all.examples().subList(2, 20)),
                all.withExamples(List.of()));
        Function<ValueExtractor.Model, HashCode> fingerprint = model -> Hashing.sha256()
                .hashBytes(extractor.codec().orElseThrow().save(model).toBytes());

        List<HashCode> apart =
                trainings.stream().map(extractor::learn).map(fingerprint).toList();

        assertEquals(apart, extractor.learnEach(trainings).map(fingerprint).toList());
        assertEquals(trainings.size(), Set.copyOf(apart).size());
    }
}
