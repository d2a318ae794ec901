package dev.okele.extract.evidence;

import com.google.common.collect.Maps;
import dev.okele.core.language.Language;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Region;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where a question's pages have its objects. It is worked out once, and each collector of pages takes its own kind of
 * evidence from it.
 *
 * @param fields the values of the records that are the subject, and of topics with a similar name
 */
record PageMatches(List<FieldMatch> fields, List<ObjectMention> mentions) {
    /** A longer text is a remark, and no value that could contradict another. */
    private static final int LONGEST_RIVAL = 100;

    private static final Question.View<PageMatches> VIEW = PageMatches::find;

    static PageMatches of(Question question, Vertical vertical) {
        return question.view(VIEW, vertical);
    }

    private static PageMatches find(Question question, Vertical vertical) {
        ObjectMatcher objects = new ObjectMatcher(question, vertical);
        PredicateMatcher predicates = new PredicateMatcher(question, vertical, objects);
        MentionFinder sentences = new MentionFinder(question.entity(), vertical, objects, predicates);
        List<ObjectMention> mentions = new ArrayList<>();
        Map<Page, Double> similarities = Maps.toMap(question.pages(), page -> PageRelevance.similarity(page, question));
        similarities.forEach((page, similarity) -> mentions.addAll(sentences.on(page, PageRelevance.of(similarity))));
        return new PageMatches(
                match(values(question, similarities), question.subject(), objects, predicates), mentions);
    }

    /** A site speaks through its nearest topics only: among many similar ones, some have any object by chance. */
    private static List<Map.Entry<FieldValue, PageRelevance>> values(
            Question question, Map<Page, Double> similarities) {
        Map<String, Double> nearest = new HashMap<>();
        similarities.forEach((page, similarity) -> nearest.merge(page.site(), similarity, Math::max));
        List<Map.Entry<FieldValue, PageRelevance>> values = new ArrayList<>();
        similarities.forEach((page, similarity) -> {
            PageRelevance relevance = PageRelevance.of(similarity);
            if (relevance != PageRelevance.OTHER && similarity.equals(nearest.get(page.site()))) {
                FieldValue.of(page, page.content().topic()).forEach(value -> values.add(Map.entry(value, relevance)));
            }
        });
        for (Region region : question.regions()) {
            region.records().stream()
                    .filter(record -> !(record instanceof PageRecord.Topic))
                    .flatMap(record -> FieldValue.of(region.page(), record).stream())
                    .forEach(value -> values.add(Map.entry(value, PageRelevance.ABOUT)));
        }
        return values;
    }

    private static List<FieldMatch> match(
            List<Map.Entry<FieldValue, PageRelevance>> values,
            String subject,
            ObjectMatcher objects,
            PredicateMatcher predicates) {
        List<FieldMatch> fields = new ArrayList<>();
        Set<List<?>> labelsSeen = new HashSet<>();
        for (Map.Entry<FieldValue, PageRelevance> entry : values) {
            FieldValue value = entry.getKey();
            FieldLabel label = value.field().label();
            Language language = value.page().content().language();
            List<FieldMatch.NamedObject> named = new ArrayList<>();
            objects.named(value)
                    .forEach((triple, fit) -> named.add(
                            new FieldMatch.NamedObject(triple, fit, predicates.ofLabel(label, language, triple))));
            boolean isFirst = entry.getValue() == PageRelevance.ABOUT
                    && mayBeRival(value)
                    && labelsSeen.add(List.of(value.page(), value.inTable(), label.text()));
            Optional<Triple> rival = (isFirst ? predicates.called(label, language) : Optional.<String>empty())
                    .flatMap(predicate ->
                            objects.asObject(value, predicate).map(object -> new Triple(subject, predicate, object)));
            fields.add(new FieldMatch(value, entry.getValue(), List.copyOf(named), rival));
        }
        return fields;
    }

    private static boolean mayBeRival(FieldValue value) {
        return value.text().length() <= LONGEST_RIVAL
                && !value.page().content().values().isPlaceholder(value.text());
    }
}
