package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns text models from examples. It remembers what their pages say, for trainings that differ only in their examples. */
final class TextLearner {
    /** Learning reads example pages until it has this many candidate values, or has read this much prose. */
    private static final int MAX_BAGS = 20_000;

    private static final int MAX_CHARACTERS = 5_000_000;

    /** The properties that the most examples have are learned, and the others matched by label. */
    private static final int MAX_PROPERTIES = 200;

    private static final int MAX_WEIGHTS = 8_000_000;
    private static final int FOLDS = 3;

    private record ExamplePage(
            Entity entity, Language language, int characters, Supplier<AnalysedProse.Discourse> discourse) {}

    private final ConcurrentMap<String, List<ExamplePage>> examplesById = CacheBuilder.newBuilder()
            .softValues()
            .<String, List<ExamplePage>>build()
            .asMap();

    TextModel learn(Training training) {
        KnowledgeBase kb = training.kb();
        List<ExamplePage> examples = examples(training);
        List<Entity> read = List.copyOf(examples.stream()
                .collect(Collectors.toMap(
                        example -> example.entity().id(),
                        ExamplePage::entity,
                        (first, again) -> first,
                        LinkedHashMap::new))
                .values());
        KnownNamesByLanguage known = new KnownNamesByLanguage(read, training.examples(), kb);
        LabelCues cues = new LabelCues(training.schema().properties(), kb);
        BagEncoder encoder = new BagEncoder(commonProperties(read, training.schema()), cues, training.weights());
        DistantSupervision supervision = new DistantSupervision(read, encoder, kb);
        Set<ValuePhrase.Kind> kinds = EnumSet.noneOf(ValuePhrase.Kind.class);
        IntStream.range(0, encoder.size())
                .forEach(column -> kinds.addAll(BagEncoder.kindsFor(encoder.property(column))));

        List<LabelledPage> hashed = firstPages(
                examples,
                example -> supervision.label(PageBags.of(
                        example.entity(),
                        example.language(),
                        example.discourse().get(),
                        kinds,
                        known.in(example.language()))),
                training.workers());
        FeatureIndex rows = new FeatureIndex(hashed, MAX_WEIGHTS / (encoder.size() + 1));
        List<LabelledPage> pages = hashed.stream()
                .map(page -> new LabelledPage(page.source(), rows.number(page.bags()), page.right(), page.judged()))
                .toList();
        CrossFitting.Fitted<RelationModel, LogisticModel.Row> fitted = CrossFitting.fit(
                pages,
                CrossFitting.deal(pages, page -> page.source().entity().id(), FOLDS),
                taught -> RelationModel.learn(taught, rows.size(), encoder.size(), training.seed()),
                TextLearner::heldOutRows,
                training.workers());
        return new TextModel(
                kb,
                training.weights(),
                known,
                cues,
                encoder,
                rows,
                fitted.model(),
                BagCalibration.fit(fitted.heldOutResults()),
                new SeenPatterns(pages, fitted.model(), kb, encoder));
    }

    /** The examples' pages that have prose, in random order so that a limit takes a fair sample. */
    private List<ExamplePage> examples(Training training) {
        List<ExamplePage> examples = new ArrayList<>();
        training.workers().forEach(training.examples(), entity -> remembered(entity, training), examples::addAll);
        Collections.shuffle(examples, new Random(training.seed()));
        return examples;
    }

    /** Not by computeIfAbsent, which would keep other threads waiting. */
    private List<ExamplePage> remembered(Entity entity, Training training) {
        List<ExamplePage> known = examplesById.get(entity.id());
        if (known == null) {
            known = pagesWithProse(entity, training);
            examplesById.put(entity.id(), known);
        }
        return known;
    }

    private static List<ExamplePage> pagesWithProse(Entity entity, Training training) {
        return training.regions().apply(entity).stream()
                .flatMap(region -> Prose.readable(region).stream())
                .map(prose -> new ExamplePage(
                        entity,
                        prose.language(),
                        prose.characters(),
                        Suppliers.memoize(() -> prose.about(entity, training.kb()))))
                .toList();
    }

    private static List<LabelledPage> firstPages(
            List<ExamplePage> examples, Function<ExamplePage, LabelledPage> label, Workers workers) {
        List<LabelledPage> pages = new ArrayList<>();
        AtomicInteger bags = new AtomicInteger();
        int count = 0;
        for (int characters = 0; count < examples.size() && characters < MAX_CHARACTERS; count++) {
            characters += examples.get(count).characters();
        }
        workers.forEach(Iterables.filter(examples.subList(0, count), unused -> bags.get() < MAX_BAGS), label, page -> {
            // Threads label some more than are needed.
            if (bags.get() < MAX_BAGS) {
                pages.add(page);
                bags.addAndGet(page.bags().size());
            }
        });
        return pages;
    }

    private static List<Property> commonProperties(List<Entity> examples, Schema schema) {
        Multiset<String> used = TreeMultiset.create();
        examples.forEach(example -> used.addAll(example.properties()));
        return Multisets.copyHighestCountFirst(used).elementSet().stream()
                .flatMap(id -> schema.find(id).stream())
                .limit(MAX_PROPERTIES)
                .toList();
    }

    private static Stream<LogisticModel.Row> heldOutRows(RelationModel model, LabelledPage page) {
        List<float[]> scores = page.bags().stream().map(model::score).toList();
        return BagCalibration.candidates(page.source().bags(), scores).stream()
                .filter(scored -> page.judged().get(scored.column()))
                .map(scored -> new LogisticModel.Row(
                        scored.features(), page.right().get(scored.bag()).get(scored.column())));
    }
}
