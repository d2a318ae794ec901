package dev.okele.core.verify;

import com.google.common.collect.ImmutableSet;
import dev.okele.core.Workers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.LabelSimilarity;
import dev.okele.core.page.Sites;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The domain that the triples come from, for an {@link EvidenceCollector} to learn from.
 *
 * @param kb the knowledge base; an empty one if the user has none
 * @param propertyLabels the labels of its properties, by id
 * @param keywords words of which a page must have one for its tables to count; if empty, all count
 * @param subjectKeys the {@linkplain Names#key keys} of the names of all subjects
 * @param examples questions on subjects with known triples
 * @param known what is known of those subjects
 * @param sample questions on some subjects of the vertical, known or not
 * @param weights those by which the built-in collectors turn a finding's features into its prior
 * @param workers the threads that a collector may use; their number must not change its result
 * @param views what collectors have worked out from it; see {@link #view}
 * @param similarity how near labels are in meaning to the predicates
 */
public record Vertical(
        KnowledgeBase kb,
        Map<String, String> propertyLabels,
        List<String> keywords,
        Set<String> subjectKeys,
        List<Question> examples,
        KnownTriples known,
        List<Question> sample,
        LogisticModel weights,
        Workers workers,
        Question.Views views,
        LabelSimilarity similarity) {
    /**
     * Something that several collectors learn from a vertical. Keep each in a constant: the instance is the key of its
     * result. All folds share that result, so it must not depend on the examples or the known triples.
     */
    @FunctionalInterface
    public interface View<T> {
        T of(Vertical vertical);
    }

    public Vertical {
        propertyLabels = Map.copyOf(propertyLabels);
        keywords = List.copyOf(keywords);
        subjectKeys = ImmutableSet.copyOf(subjectKeys);
        examples = List.copyOf(examples);
        sample = List.copyOf(sample);
    }

    /** With no similarity of labels. */
    public Vertical(
            KnowledgeBase kb,
            Map<String, String> propertyLabels,
            List<String> keywords,
            Set<String> subjectKeys,
            List<Question> examples,
            KnownTriples known,
            List<Question> sample,
            LogisticModel weights,
            Workers workers,
            Question.Views views) {
        this(
                kb,
                propertyLabels,
                keywords,
                subjectKeys,
                examples,
                known,
                sample,
                weights,
                workers,
                views,
                LabelSimilarity.NONE);
    }

    /** With the fitted weights, and one thread. */
    public Vertical(
            KnowledgeBase kb,
            Map<String, String> propertyLabels,
            List<String> keywords,
            Set<String> subjectKeys,
            List<Question> examples,
            KnownTriples known,
            List<Question> sample) {
        this(
                kb,
                propertyLabels,
                keywords,
                subjectKeys,
                examples,
                known,
                sample,
                EvidenceWeights.fitted(),
                new Workers(1),
                new Question.Views());
    }

    /** The view of this vertical, worked out on first use. */
    public <T> T view(View<T> view) {
        return views.get(view, () -> view.of(this));
    }

    /** A predicate in words, without the unit that it may name in brackets. */
    public String predicateName(String predicate) {
        String name =
                propertyLabels.getOrDefault(predicate, predicate.contains(" ") ? predicate : Names.fromId(predicate));
        return Unit.namedIn(name).isPresent() ? name.replaceFirst("(?<=\\S) *[(\\[].*", "") : name;
    }

    /** The names that a subject, predicate or object goes by: its own words, and any that the knowledge base has. */
    public List<String> names(String term) {
        return names(term, kb);
    }

    static List<String> names(String term, KnowledgeBase kb) {
        Stream<String> own = Stream.of(Sites.isUrl(term) ? Names.fromId(term) : term);
        List<String> stored = resolve(term, kb).map(Entity::names).orElse(List.of());
        boolean isId = !stored.isEmpty() && kb.find(term).isPresent();
        return (isId ? stored.stream() : Stream.concat(own, stored.stream()))
                .distinct()
                .toList();
    }

    /** The entity with this id, or the only one with this name. */
    static Optional<Entity> resolve(String term, KnowledgeBase kb) {
        return kb.find(term)
                .or(() -> Optional.of(kb.named(term))
                        .filter(named -> named.size() == 1)
                        .map(named -> named.get(0)));
    }

    Vertical without(Set<String> subjects) {
        return new Vertical(
                kb,
                propertyLabels,
                keywords,
                subjectKeys,
                examples.stream()
                        .filter(question -> !subjects.contains(question.subject()))
                        .toList(),
                known.without(subjects),
                sample,
                weights,
                workers,
                views,
                similarity);
    }

    Vertical withSimilarity(LabelSimilarity other) {
        return new Vertical(
                kb, propertyLabels, keywords, subjectKeys, examples, known, sample, weights, workers, views, other);
    }

    /** Without its questions, which hold their pages in memory. */
    public Vertical withoutPages() {
        return new Vertical(
                kb,
                propertyLabels,
                keywords,
                subjectKeys,
                List.of(),
                known,
                List.of(),
                weights,
                workers,
                new Question.Views(),
                similarity);
    }
}
