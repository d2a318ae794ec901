package dev.okele.llm;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.Secrets;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Preview;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.statistics.Proportion;
import dev.okele.extract.field.KnownValues;
import dev.okele.extract.table.KeyedFields;
import dev.okele.extract.table.TaughtExtractor;
import dev.okele.extract.table.TaughtRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks a model once for each site what its unread fields are, and makes rules of the answer. */
final class FieldTeacher implements ValueExtractor {
    private static final int KEYS_PER_CALL = 40;

    /** Below this share of right answers on the fields that the library knows, the others are not believed. */
    private static final double TRUSTED = 0.7;

    /** The model's answer for one key. */
    private record Proposal(String site, SiteFields.SiteKey key, String property) {}

    /**
     * What the model said, from which every fold makes its rules.
     *
     * @param controls by site, how it did on the fields whose property the library knows
     */
    private record Answers(
            List<Proposal> proposals,
            ControlScore score,
            Map<String, Proportion> controls,
            Set<String> failed,
            Set<String> unasked) {}

    /** @param isProven whether it gave some example's known value */
    private record Believed(Proposal proposal, double confidence, boolean isProven) {}

    private final Chat chat;
    private final Answers answers;

    FieldTeacher(Chat chat) {
        this(chat, new Answers(List.of(), ControlScore.NONE, Map.of(), Set.of(), Set.of()));
    }

    private FieldTeacher(Chat chat, Answers answers) {
        this.chat = chat;
        this.answers = answers;
    }

    @Override
    public String name() {
        return TaughtExtractor.NAME;
    }

    @Override
    public String describeSettings() {
        return "model " + chat.name();
    }

    @Override
    public boolean learnsFromProvisionalFacts() {
        return true;
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return new TaughtExtractor().codec();
    }

    /** One site after another, so that a small budget always reaches the same ones. */
    @Override
    public ValueExtractor prepare(Preview preview) {
        List<Proposal> proposals = new ArrayList<>();
        Map<String, Proportion> controls = new TreeMap<>();
        Set<String> failed = new TreeSet<>();
        Set<String> unasked = new TreeSet<>();
        ControlScore score = ControlScore.NONE;
        for (SiteFields site : SiteFields.of(preview)) {
            List<Property> open = site.openProperties(preview.training());
            try {
                for (List<SiteFields.SiteKey> keys : Lists.partition(
                        open.isEmpty() ? List.<SiteFields.SiteKey>of() : site.unreadKeys(), KEYS_PER_CALL)) {
                    score = Controls.SHIPPED.ofTeacher(chat);
                    if (score.isPassed()) {
                        controls.merge(
                                site.site(),
                                ask(site, keys, open, preview.training().schema(), proposals),
                                Proportion::plus);
                    }
                }
            } catch (NoAnswerException failure) {
                (failure.isBudgetSpent() ? unasked : failed).add(site.site());
                failure.reportTo(preview.failures());
            }
        }
        chat.meter().noteMeasure("teacher", pooled(controls));
        return new FieldTeacher(chat, new Answers(proposals, score, controls, failed, unasked));
    }

    /** Adds the proposals, and gives the score on the known fields that stood unmarked among the others. */
    private Proportion ask(
            SiteFields site,
            List<SiteFields.SiteKey> unread,
            List<Property> open,
            Schema schema,
            List<Proposal> proposals)
            throws NoAnswerException {
        List<SiteFields.SiteKey> known = site.controlKeys();
        List<SiteFields.SiteKey> keys = ImmutableList.sortedCopyOf(
                Comparator.comparing(key -> key.first().label()), Iterables.concat(unread, known));
        List<Property> properties = Stream.concat(
                        open.stream(),
                        known.stream().map(key -> schema.property(key.placedAs().orElseThrow())))
                .distinct()
                .sorted(Comparator.comparing(Property::label))
                .toList();
        Map<Integer, Integer> given = new FieldQuestion(
                        Lists.transform(properties, WantedProperty::of),
                        Lists.transform(keys, SiteFields.SiteKey::shown))
                .ask(chat);
        int right = 0;
        for (int i = 0; i < keys.size(); i++) {
            SiteFields.SiteKey key = keys.get(i);
            Optional<Property> answer = Optional.ofNullable(given.get(i)).map(properties::get);
            if (key.isUnread()) {
                answer.filter(open::contains)
                        .ifPresent(property -> proposals.add(new Proposal(site.site(), key, property.id())));
            } else if (answer.map(Property::id).equals(key.placedAs())) {
                right++;
            }
        }
        return new Proportion(right, known.size());
    }

    @Override
    public Model learn(Training training) {
        TaughtRules reader = new TaughtRules(new TaughtRules.Stored(List.of(), Set.of(), Set.of()), training);
        Set<String> examples = training.examples().stream().map(Entity::id).collect(Collectors.toSet());
        double ofControls = answers.score().reliability();
        double overall = pooled(answers.controls()).smoothed(ofControls);
        List<Believed> believed = new ArrayList<>();
        for (Proposal proposal : answers.proposals()) {
            double onSite = answers.controls()
                    .getOrDefault(proposal.site(), Proportion.NONE)
                    .smoothed(overall);
            Proportion checked = check(proposal, reader, examples, training);
            if (Math.min(overall, onSite) >= TRUSTED && 2 * checked.right() >= checked.judged()) {
                believed.add(
                        new Believed(proposal, checked.smoothed(Math.min(ofControls, onSite)), checked.right() > 0));
            }
        }
        List<TaughtRules.TaughtKey> rules = believed.stream()
                .filter(own -> own.isProven()
                        || believed.stream()
                                .noneMatch(other -> conflict(own.proposal(), other.proposal(), reader, training)))
                .map(own -> rule(own.proposal(), own.confidence()))
                .toList();
        return new TaughtRules(new TaughtRules.Stored(rules, answers.failed(), answers.unasked()), training);
    }

    /** How often the field gave an example's known value. A sighting has its entity's own facts, and never provisional ones. */
    private static Proportion check(Proposal proposal, TaughtRules reader, Set<String> examples, Training training) {
        Proportion checked = Proportion.NONE;
        for (SiteFields.Sighting seen : proposal.key().sightings()) {
            if (examples.contains(seen.entity().id())
                    && !seen.entity().values(proposal.property()).isEmpty()) {
                KnownValues known =
                        new KnownValues(seen.entity(), training.schema().property(proposal.property()), training.kb());
                List<Claim> claims = read(proposal, seen, reader);
                if (!claims.isEmpty()) {
                    checked = checked.plus(new Proportion(agree(claims, known) ? 1 : 0, 1));
                }
            }
        }
        return checked;
    }

    /** Two fields that differ for an entity are not both its one value, and a page that has only the wrong one would give that. */
    private static boolean conflict(Proposal one, Proposal other, TaughtRules reader, Training training) {
        Property property = training.schema().property(one.property());
        if (!one.site().equals(other.site())
                || !one.property().equals(other.property())
                || one.key().first().key().equals(other.key().first().key())
                || property.cardinality() == Cardinality.MANY) {
            return false;
        }
        Map<String, List<Claim>> rivals = new HashMap<>();
        other.key().sightings().forEach(seen -> rivals.put(seen.entity().id(), read(other, seen, reader)));
        return one.key().sightings().stream().anyMatch(seen -> {
            List<Claim> own = read(one, seen, reader);
            List<Claim> rival = rivals.getOrDefault(seen.entity().id(), List.of());
            Entity.Builder asRead = Entity.builder(seen.entity().id());
            rival.forEach(claim -> asRead.fact(property.id(), claim.value()));
            return !own.isEmpty()
                    && !rival.isEmpty()
                    && !agree(own, new KnownValues(asRead.build(), property, training.kb()));
        });
    }

    private static boolean agree(List<Claim> claims, KnownValues known) {
        return claims.stream().anyMatch(claim -> known.compare(claim.value()).isAtLeast(KnownValues.Likeness.ALMOST));
    }

    private static List<Claim> read(Proposal proposal, SiteFields.Sighting seen, TaughtRules reader) {
        return reader.read(rule(proposal, 1), seen.entry(), seen.entity(), seen.page());
    }

    private static TaughtRules.TaughtKey rule(Proposal proposal, double confidence) {
        KeyedFields.Entry entry = proposal.key().first();
        return new TaughtRules.TaughtKey(
                proposal.site(), entry.key(), Secrets.stripAll(entry.label()), proposal.property(), confidence);
    }

    private static Proportion pooled(Map<String, Proportion> bySite) {
        return bySite.values().stream().reduce(Proportion.NONE, Proportion::plus);
    }
}
