package dev.okele.extract.template;

import com.google.common.collect.ComparisonChain;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.field.Conversion;
import dev.okele.extract.field.KnownValues;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.field.RuleLearner;
import dev.okele.extract.field.Sample;
import dev.okele.extract.field.ValueFinder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Proposes keys for one property on one site, from the places where its pages state the known values. It remembers what
 * it found on each page, since the folds of the examples share most of them. Not thread-safe.
 */
final class KeyProposals {
    private static final int PAGES_SEARCHED = 30;
    private static final int PAGES_FOR_LABELS = 3;
    private static final int KEYS_OF_EACH_KIND = 5;
    private static final int VALUES_SEARCHED = 5;

    /** A popular entity, and a page that is about it. Equal only to itself, as the key of what is worked out from it. */
    static final class Example {
        final Entity entity;
        final Page page;

        Example(Entity entity, Page page) {
            this.entity = entity;
            this.page = page;
        }
    }

    /** A key with its sample of each example. Equal only to itself, since a path is slow to compare. */
    private static final class Proposal {
        final Key key;
        final Map<Example, Sample> samples = new HashMap<>();

        @Nullable
        Rank rank;

        Proposal(Key key) {
            this.key = key;
        }
    }

    /** A key that holds the value on some pages; for a number, under the conversion with this factor. */
    private record Hit(Proposal proposal, double factor) {}

    private record Rank(int safety, int length) {}

    private record Ranked(Proposal proposal, int pages, Rank rank) {}

    private record Line(double intercept, double slope) {}

    private static final Comparator<Ranked> BEST_FIRST = (one, other) -> ComparisonChain.start()
            .compare(other.pages(), one.pages())
            .compare(other.rank().safety(), one.rank().safety())
            .compare(one.rank().length(), other.rank().length())
            .result();

    private final Property property;
    private final KnowledgeBase kb;
    private final Predicate<Key> isAllowed;
    private final Map<Unit, List<Line>> conversions = new HashMap<>();
    private final Map<Example, Set<Hit>> hits = new HashMap<>();
    private final Map<Example, List<Key>> labels = new HashMap<>();
    private final Map<Key, Proposal> proposals = new HashMap<>();
    private final Map<Example, Map<List<Span>, Sample>> bySpans = new HashMap<>();

    KeyProposals(Property property, KnowledgeBase kb, Predicate<Key> isAllowed) {
        this.isAllowed = isAllowed;
        this.property = property;
        this.kb = kb;
    }

    /** The keys to try, each with a sample of every example. Where keys find the same text, they share its sample. */
    Map<Key, List<Sample>> from(List<Example> examples) {
        List<Example> some = new ArrayList<>();
        for (int i = 0; i < examples.size(); i += Math.max(1, examples.size() / PAGES_SEARCHED)) {
            some.add(examples.get(i));
        }
        Set<Key> keys = new LinkedHashSet<>(commonest(some));
        // A site may have its own words for every value, so that only the label leads to the field.
        if (property.kind() != Value.Kind.QUANTITY) {
            Multiset<Key> named = TreeMultiset.create(Comparator.comparing(Key::words));
            Iterables.limit(some, PAGES_FOR_LABELS)
                    .forEach(example -> named.addAll(labels.computeIfAbsent(example, this::namingLabels)));
            Iterables.addAll(
                    keys, Iterables.limit(Multisets.copyHighestCountFirst(named).elementSet(), 2));
        }

        return Maps.<Key, List<Sample>>toMap(keys, key -> {
            Map<Example, Sample> known = proposal(key).samples;
            Function<Example, Sample> sampler = example -> sample(key, example);
            // A view, since most keys are ruled out by a few samples.
            return Lists.transform(examples, example -> known.computeIfAbsent(example, sampler));
        });
    }

    private Proposal proposal(Key key) {
        return proposals.computeIfAbsent(key, Proposal::new);
    }

    private Sample sample(Key key, Example example) {
        PageContent page = example.page.content();
        return bySpans.computeIfAbsent(example, unused -> new HashMap<>())
                .computeIfAbsent(
                        TemplateKeys.find(page, key),
                        found -> new Sample(example.entity, page, TemplateKeys.field(page, key, found)));
    }

    private List<Key> commonest(List<Example> examples) {
        Multiset<Hit> all = LinkedHashMultiset.create();
        examples.forEach(example -> all.addAll(hits.computeIfAbsent(example, this::hitsOn)));
        Language language = examples.get(0).page.content().language();
        List<Ranked> ranked = new ArrayList<>();
        all.forEachEntry((hit, pages) -> {
            Proposal proposal = hit.proposal();
            if ((pages >= 2 || examples.size() < 3) && isAllowed.test(proposal.key)) {
                if (proposal.rank == null) {
                    proposal.rank = new Rank(
                            RuleLearner.safety(proposal.key, property, language),
                            proposal.key.toString().length());
                }
                ranked.add(new Ranked(proposal, pages, proposal.rank));
            }
        });
        ranked.sort(BEST_FIRST);
        Multiset<Class<?>> taken = HashMultiset.create();
        return ranked.stream()
                .map(Ranked::proposal)
                .distinct()
                .map(proposal -> proposal.key)
                .filter(key -> taken.add(key.getClass(), 1) < KEYS_OF_EACH_KIND)
                .toList();
    }

    private List<Key> namingLabels(Example example) {
        PageContent page = example.page.content();
        PropertyMatcher matcher = PropertyMatcher.of(page.language());
        return page.labelKeys().stream()
                .filter(key -> matcher.literalFit(key.words(), property) != PropertyMatcher.Fit.NONE)
                .toList();
    }

    private Set<Hit> hitsOn(Example example) {
        Set<Hit> found = new LinkedHashSet<>();
        if (property.kind() == Value.Kind.QUANTITY) {
            addNumbers(example, found);
            return found;
        }
        for (Value known : Iterables.limit(example.entity.values(property.id()), VALUES_SEARCHED)) {
            for (Span span : ValueFinder.on(example.page).of(property, known, kb)) {
                TemplateKeys.at(example.page.content(), span).forEach(key -> found.add(new Hit(proposal(key), 1)));
            }
        }
        return found;
    }

    private void addNumbers(Example example, Set<Hit> found) {
        PageContent page = example.page.content();
        KnownValues known = new KnownValues(example.entity, property, kb);
        Function<Unit, List<Line>> linesFor = this::linesFor;
        int places = 0;
        for (Mention<Quantity> stated : ValueFinder.on(example.page).quantities()) {
            double written = stated.value().amount().doubleValue();
            List<Line> lines = conversions.computeIfAbsent(stated.value().unit(), linesFor);
            // Under some conversion a number in running text matches by chance; those that open a field seldom do.
            int tried = opensField(page.text(), stated.start()) ? lines.size() : 1;
            for (int i = 0; i < tried; i++) {
                Line line = lines.get(i);
                if (known.compare(
                                line.intercept() + line.slope() * written,
                                line.slope() * stated.value().resolution())
                        == KnownValues.Likeness.ALMOST) {
                    TemplateKeys.at(page, new Span(stated.start(), stated.end()))
                            .forEach(key -> found.add(new Hit(proposal(key), line.slope())));
                    places++;
                    break;
                }
            }
            if (places == ValueFinder.MAX_FOUND) {
                return;
            }
        }
    }

    private static boolean opensField(String text, int start) {
        return start < 2
                || text.charAt(start - 1) == '\n'
                || ":：-=".indexOf(text.charAt(start - 1)) >= 0
                || ":：-=".indexOf(text.charAt(start - 2)) >= 0;
    }

    private List<Line> linesFor(Unit stated) {
        return Conversion.candidates(property, stated).stream()
                .map(conversion -> new Line(conversion.of(0), conversion.of(1) - conversion.of(0)))
                .toList();
    }
}
