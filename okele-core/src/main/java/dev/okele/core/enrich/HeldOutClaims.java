package dev.okele.core.enrich;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Region;
import dev.okele.core.page.Sites;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Claims about the examples, each made by extractors that had not seen that example, and marked by its known facts.
 * Judged on the examples that taught them, every source would look perfect.
 */
final class HeldOutClaims {

    /** A source that is right this often, where it can be checked, is believed where the knowledge base is silent. */
    private static final double TRUSTED = 0.8;

    /** The claims on one property of one example. */
    record Entry(Entity example, Property property, int fold, List<Claim> claims, Supplier<Item> merged) {
        Entry(Entity example, Property property, int fold, List<Claim> claims) {
            this(example, property, fold, claims, Suppliers.memoize(() -> Item.of(claims, property.cardinality())));
        }

        Item item() {
            return merged.get();
        }
    }

    private final List<Entry> entries;
    private final AnswerKey key;

    private final Reviews reviews;

    /** Claims about entities whose facts are not known. */
    private final List<Claim> unmarked;

    private final Schema schema;

    private HeldOutClaims(List<Entry> entries, AnswerKey key, Reviews reviews, List<Claim> unmarked, Schema schema) {
        this.unmarked = unmarked;
        this.schema = schema;
        this.reviews = reviews;
        this.entries = entries;
        this.key = key;
    }

    /** {@code readers} has one for each fold, which learned from the examples that the fold teaches. */
    static HeldOutClaims extract(
            Training training,
            PropertyChooser chooser,
            Function<Entity, List<Region>> regionsOf,
            List<CrossFitting.Fold<MaskedExample>> folds,
            Iterator<ClaimReader> readers,
            AnswerKey key,
            Reviews reviews) {
        List<Entry> entries = CrossFitting.heldOutResultsInTurn(
                folds,
                readers,
                (reader, example) -> {
                    List<Property> asked =
                            asked(example.entity(), example.masked(), training.schema(), chooser, reviews);
                    Request request = new Request(example.masked(), asked, regionsOf.apply(example.masked()));
                    return entries(
                            example, asked, reader.readSupplemented(request).items(), reviews);
                },
                training.workers());
        return new HeldOutClaims(entries, key, reviews, List.of(), training.schema());
    }

    /** The hidden properties, and those that would be sought in vain. An example with one property may lack any. */
    private static List<Property> asked(
            Entity example, Entity masked, Schema schema, PropertyChooser chooser, Reviews reviews) {
        Stream<Property> hidden = Sets.difference(
                        Sets.union(example.properties(), reviews.properties().get(example.id())), masked.properties())
                .stream()
                .flatMap(id -> schema.find(id).stream());
        // A reviewed entity is long-tail, so a claim for what it lacks is no misreading.
        Stream<Property> absent = example.facts().size() < 2
                        || reviews.properties().containsKey(example.id())
                ? Stream.empty()
                : chooser.choose(masked, Wanted.PREDICTED).stream()
                        .filter(property -> example.values(property.id()).isEmpty() && chooser.isUsed(property));
        return Stream.concat(hidden, absent).toList();
    }

    private static Stream<Entry> entries(
            MaskedExample example, List<Property> asked, List<Claim> claims, Reviews reviews) {
        ListMultimap<String, Claim> byProperty = Multimaps.index(claims, Claim::property);
        return asked.stream()
                .filter(property -> byProperty.containsKey(property.id()))
                .map(property -> new Entry(example.entity(), property, example.fold(), byProperty.get(property.id())))
                .filter(entry -> !isAbsent(entry)
                        || reviews.covers(example.entity(), entry.property())
                        || !mayFillGap(entry.claims()));
    }

    private static boolean isAbsent(Entry entry) {
        return entry.example().values(entry.property().id()).isEmpty();
    }

    /**
     * Claims for a property that the example lacks are either misreadings or news. One doubtful voice is taken to have
     * misread: were it never counted wrong, a rule that gives every page a date of death would look sound.
     */
    private static boolean mayFillGap(List<Claim> claims) {
        return claims.stream().anyMatch(claim -> claim.confidence() >= TRUSTED)
                || claims.stream().map(Claim::voice).distinct().count() > 1;
    }

    List<Entry> entries() {
        return entries;
    }

    List<Claim> claims() {
        return entries.stream().flatMap(entry -> entry.claims().stream()).toList();
    }

    /** With the unmarked ones. */
    List<Claim> allClaims() {
        return Stream.concat(claims().stream(), unmarked.stream()).toList();
    }

    HeldOutClaims map(UnaryOperator<Claim> change) {
        return new HeldOutClaims(
                entries.stream()
                        .map(entry -> new Entry(
                                entry.example(),
                                entry.property(),
                                entry.fold(),
                                entry.claims().stream().map(change).toList()))
                        .toList(),
                key,
                reviews,
                unmarked.stream().map(change).toList(),
                schema);
    }

    /** With claims that nothing marks, from which a truth model can still learn which sources agree. */
    HeldOutClaims beside(List<Claim> others) {
        return new HeldOutClaims(entries, key, reviews, others, schema);
    }

    AnswerKey.Mark mark(Entry entry, Value value) {
        AnswerKey.Mark byFacts = key.mark(entry.example(), entry.property(), value);
        if (reviews.covers(entry.example(), entry.property())) {
            return reviews.mark(entry.example(), entry.property(), value, byFacts);
        }
        return isAbsent(entry) ? AnswerKey.Mark.WRONG : byFacts;
    }

    /** Each value counts once for a site, however many extractors read it there. */
    List<SiteReliability> siteReliabilities() {
        ListMultimap<String, Boolean> marks = ArrayListMultimap.create();
        for (Entry entry : entries) {
            for (Candidate candidate : entry.item().candidates()) {
                AnswerKey.Mark mark = mark(entry, candidate.value());
                if (mark != AnswerKey.Mark.UNKNOWN) {
                    candidate.evidence().stream()
                            .filter(claim ->
                                    entry.property().compare(claim.value(), candidate.value()) == Agreement.EQUAL)
                            .map(claim -> claim.evidence()
                                    .map(evidence -> Sites.of(evidence.url()))
                                    .orElse(claim.voice()))
                            .distinct()
                            .forEach(site -> marks.put(site, mark == AnswerKey.Mark.RIGHT));
                }
            }
        }
        return SiteReliability.of(marks);
    }

    /** The claims of some entries, with the prior truths of section 5.3. */
    ClaimSet toClaimSet(List<Entry> included) {
        ClaimSet.Builder builder = ClaimSet.builder();
        // A lone voice shows nothing of its reliability.
        Multimaps.index(unmarked, claim -> List.of(claim.subject(), claim.property())).asMap().values().stream()
                .filter(ofItem -> ofItem.stream().map(Claim::voice).distinct().count() > 1)
                .flatMap(Collection::stream)
                .forEach(claim -> builder.add(claim)
                        .cardinality(
                                claim.property(),
                                schema.property(claim.property()).cardinality()));
        included.forEach(entry -> {
            String subject = entry.example().id();
            Property property = entry.property();
            builder.cardinality(property.id(), property.cardinality());
            entry.claims().forEach(builder::add);
            // Labels go to the merged values, so that two spellings of one cannot get opposite labels.
            for (Candidate candidate : entry.item().candidates()) {
                AnswerKey.Mark mark = mark(entry, candidate.value());
                if (mark != AnswerKey.Mark.UNKNOWN) {
                    builder.known(subject, property.id(), candidate.value(), mark == AnswerKey.Mark.RIGHT);
                }
            }
        });
        return builder.build();
    }
}
