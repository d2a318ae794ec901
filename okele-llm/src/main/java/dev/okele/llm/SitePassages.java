package dev.okele.llm;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.extract.text.ProseSentences;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The few sentences of one site that are likeliest to state some properties of an entity. A question is about one site, so that
 * no page can steer what is taken from another's.
 *
 * @param properties those that some sentence could state
 */
record SitePassages(String site, List<Property> properties, List<Sentence> sentences, double promise) {
    private static final int SENTENCES_PER_PROPERTY = 3;
    private static final int MOST_SENTENCES = 15;
    private static final int LONGEST_SENTENCE = 600;

    /** What a sentence's score is made of: the property's words, a value of its kind, and the entity's name. */
    private static final double ALL_WORDS = 3;

    private static final double TELLING_VALUE = 2;
    private static final double POSSIBLE_VALUE = 0.5;
    private static final double NAME = 0.5;

    record Sentence(Page page, Span span) {
        String text() {
            return page.content().text(span);
        }
    }

    /** A sentence with what is in it, worked out once for all properties. */
    private record Candidate(
            Sentence sentence,
            List<String> words,
            List<Mention<Quantity>> numbers,
            List<Mention<DateValue>> dates,
            double prior) {
        double score(Property property) {
            double value = switch (property.kind()) {
                case QUANTITY ->
                    numbers.stream()
                            .map(number -> number.value().unit())
                            .mapToDouble(unit -> property.unit().isNone()
                                    ? POSSIBLE_VALUE
                                    : unit.isConvertibleTo(property.unit()) ? TELLING_VALUE : 0)
                            .max()
                            .orElse(0);
                case DATE ->
                    dates.stream()
                            .mapToDouble(date -> date.value().month() > 0 ? TELLING_VALUE : POSSIBLE_VALUE)
                            .max()
                            .orElse(0);
                case ENTITY, TEXT -> POSSIBLE_VALUE;
            };
            return value == 0 ? 0 : value + prior + ALL_WORDS * shareOfName(property);
        }

        private double shareOfName(Property property) {
            Language language = sentence.page().content().language();
            return property.names(language.code()).stream()
                    .mapToDouble(name -> Names.tokens(Brackets.without(name)).stream()
                            .filter(word ->
                                    !language.words(WordList.FUNCTION_WORDS).contains(word))
                            .mapToDouble(word -> words.stream().anyMatch(own -> language.shareStem(own, word)) ? 1 : 0)
                            .average()
                            .orElse(0))
                    .max()
                    .orElse(0);
        }
    }

    /** For each site that has any, the most promising first. */
    static List<SitePassages> find(Entity entity, List<Property> wanted, List<Region> regions) {
        return Multimaps.asMap(Multimaps.index(regions, region -> region.page().site())).entrySet().stream()
                .map(site -> choose(site.getKey(), candidates(entity, site.getValue()), wanted))
                .filter(found -> !found.sentences().isEmpty())
                .sorted(Comparator.comparingDouble(SitePassages::promise)
                        .reversed()
                        .thenComparing(SitePassages::site))
                .toList();
    }

    private static List<Candidate> candidates(Entity entity, List<Region> regions) {
        Map<String, Candidate> byText = new LinkedHashMap<>();
        for (Region region : regions) {
            PageContent content = region.page().content();
            Map<Passage, Boolean> isSuspect = new HashMap<>();
            for (ProseSentences.Located located : ProseSentences.of(region)) {
                String text = content.text(located.span());
                if (text.length() <= LONGEST_SENTENCE
                        && !isSuspect.computeIfAbsent(
                                located.passage(), passage -> Chat.addressesModel(content.text(passage.span())))) {
                    boolean hasDigit = Characters.hasDigit(text);
                    // A page opens with what matters most.
                    double prior =
                            (entity.names().stream().anyMatch(text::contains) ? NAME : 0) + 1.0 / (2 + byText.size());
                    byText.putIfAbsent(
                            text,
                            new Candidate(
                                    new Sentence(region.page(), located.span()),
                                    Names.tokens(text),
                                    hasDigit ? content.values().quantities(text) : List.of(),
                                    hasDigit ? content.values().dates(text) : List.of(),
                                    prior));
                }
            }
        }
        return List.copyOf(byText.values());
    }

    /** Every property gets its best sentence before any gets a second. */
    private static SitePassages choose(String site, List<Candidate> candidates, List<Property> wanted) {
        Map<Property, List<Integer>> best = new LinkedHashMap<>();
        double promise = 0;
        for (Property property : Iterables.limit(wanted, WantedProperty.MOST)) {
            double[] scores = candidates.stream()
                    .mapToDouble(candidate -> candidate.score(property))
                    .toArray();
            List<Integer> places = IntStream.range(0, scores.length)
                    .filter(place -> scores[place] > 0)
                    .boxed()
                    .sorted(Comparator.comparingDouble(place -> -scores[place]))
                    .limit(SENTENCES_PER_PROPERTY)
                    .toList();
            if (!places.isEmpty()) {
                best.put(property, places);
                promise += scores[places.get(0)];
            }
        }
        List<Sentence> sentences = IntStream.range(0, SENTENCES_PER_PROPERTY)
                .boxed()
                .flatMap(rank -> best.values().stream()
                        .flatMap(places -> places.stream().skip(rank).limit(1)))
                .distinct()
                .limit(MOST_SENTENCES)
                .sorted()
                .map(place -> candidates.get(place).sentence())
                .toList();
        return new SitePassages(site, List.copyOf(best.keySet()), sentences, promise);
    }

    PassageQuestion question(Entity entity) {
        return new PassageQuestion(
                entity.names().get(0),
                Lists.transform(properties, WantedProperty::of),
                Lists.transform(sentences, Sentence::text));
    }
}
