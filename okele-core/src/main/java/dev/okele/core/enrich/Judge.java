package dev.okele.core.enrich;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.okele.core.claim.Claim;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.AnswerKey;
import dev.okele.core.learn.PageFinder;
import dev.okele.core.learn.Training;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.Dissent;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.Selection;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A learned truth model with its calibration: from the claims on one property to facts. */
record Judge(TruthModel settings, TruthModel.Model model, Calibration calibration) {
    /** A value that stays at least as likely as not has not been outvoted, whatever the threshold. */
    private static final double MAJORITY = 0.5;

    /** Gives the claims that could be missing beside a value, from all claims on its property. */
    @FunctionalInterface
    interface Missing {
        Missing NONE = (value, claims) -> List.of();

        List<Claim> beside(Candidate value, List<Claim> claims);
    }

    /** The values that come out, the others, and whether a tie kept one back. */
    record Verdict(List<Fact> facts, List<Fact> rejected, boolean isTied) {
        /** A cause that lies with the pages comes first. That there is nothing to find is known only if everything was read. */
        Outcome outcome(PageFinder.Found found, boolean hasFaults) {
            if (!facts.isEmpty()) {
                return Outcome.ENRICHED;
            }
            if (!found.failures().isEmpty() || found.isBudgetSpent()) {
                return found.failures().isEmpty() ? Outcome.BUDGET_SPENT : Outcome.FAILED;
            }
            if (hasFaults && (found.regions().isEmpty() || rejected.isEmpty())) {
                return Outcome.PARTLY_READ;
            }
            return !found.regions().isEmpty()
                    ? outcome()
                    : found.namesakeSites().isEmpty() ? Outcome.NO_PAGES : Outcome.NAMESAKE;
        }

        Outcome outcome() {
            if (!facts.isEmpty()) {
                return Outcome.ENRICHED;
            }
            if (rejected.isEmpty()) {
                return Outcome.NO_CLAIMS;
            }
            return isTied ? Outcome.TIE : Outcome.BELOW_THRESHOLD;
        }
    }

    static Judge learn(TruthModel truthModel, HeldOutClaims heldOut, Training training) {
        CrossFitting.Fitted<TruthModel.Model, Calibration.Sample> fitted = crossFit(truthModel, heldOut, training);
        return new Judge(
                truthModel, fitted.model(), Calibration.fit(training.weights().values(), fitted.heldOutResults()));
    }

    /** The extractors' folds are kept, so that no entity is on both sides. */
    static CrossFitting.Fitted<TruthModel.Model, Calibration.Sample> crossFit(
            TruthModel truthModel, HeldOutClaims heldOut, Training training) {
        return CrossFitting.fit(
                heldOut.entries(),
                CrossFitting.deal(heldOut.entries(), HeldOutClaims.Entry::fold, MaskedExample.FOLDS),
                taught -> truthModel.learn(heldOut.toClaimSet(taught)),
                (model, entry) -> samples(model, entry, heldOut),
                training.workers());
    }

    private static Stream<Calibration.Sample> samples(
            TruthModel.Model model, HeldOutClaims.Entry entry, HeldOutClaims heldOut) {
        return model.judge(entry.item()).stream().flatMap(scored -> {
            AnswerKey.Mark mark = heldOut.mark(entry, scored.value());
            return mark == AnswerKey.Mark.UNKNOWN
                    ? Stream.empty()
                    : Stream.of(new Calibration.Sample(entry.item(), scored, mark == AnswerKey.Mark.RIGHT));
        });
    }

    /** The features of each value that claims give a property, for fitting the prior weights. */
    Stream<LogisticModel.Row> rows(Property property, List<Claim> claims, Predicate<Value> isRight) {
        Item item = Item.of(claims, property.cardinality());
        return model.judge(item).stream()
                .filter(scored -> scored.probability() > 0)
                .map(scored ->
                        new LogisticModel.Row(calibration.priorFeatures(item, scored), isRight.test(scored.value())));
    }

    /** What a value's probability rests on; empty if it is none of the claims' values. */
    Optional<Reason> explain(Fact fact, List<Claim> claims) {
        Item item = Item.of(claims, fact.property().cardinality());
        return model.judge(item).stream()
                .filter(scored -> Agreement.between(scored.value(), fact.value()) == Agreement.EQUAL)
                .findFirst()
                .map(scored -> calibration.explain(item, scored));
    }

    Verdict decide(Entity entity, List<Property> wanted, List<Claim> claims, Missing missing, double threshold) {
        ListMultimap<String, Claim> byProperty = Multimaps.index(claims, Claim::property);
        List<Verdict> verdicts = wanted.stream()
                .filter(property -> byProperty.containsKey(property.id()))
                .map(property -> decideOne(entity, property, byProperty.get(property.id()), missing, threshold))
                .toList();
        return new Verdict(
                verdicts.stream().flatMap(verdict -> verdict.facts().stream()).toList(),
                verdicts.stream()
                        .flatMap(verdict -> verdict.rejected().stream())
                        .toList(),
                verdicts.stream().anyMatch(Verdict::isTied));
    }

    /** Values that the entity has take part, since they show which voices speak, but they are not proposed. */
    private Verdict decideOne(Entity entity, Property property, List<Claim> claims, Missing missing, double threshold) {
        Item item = Item.of(claims, property.cardinality());
        List<ScoredValue> scored = calibration.apply(item, model.judge(item));
        Selection selection = Selection.of(item, model.cardinality(item), scored, threshold);
        Set<ScoredValue> chosen = new HashSet<>(selection.values());
        List<Fact> facts = new ArrayList<>();
        List<Fact> rejected = new ArrayList<>();
        scored.stream()
                .filter(value -> entity.values(property.id()).stream()
                        .noneMatch(
                                known -> property.compare(value.value(), known).isCompatible()))
                .sorted(ScoredValue.BEST_FIRST)
                .forEach(value -> {
                    OptionalDouble outvoted = chosen.contains(value)
                            ? ifOutvoted(value, item, claims, missing.beside(value.candidate(), claims), threshold)
                            : OptionalDouble.empty();
                    boolean comesOut = chosen.contains(value) && (outvoted.isEmpty() || threshold == 0);
                    double probability = Math.min(value.probability(), outvoted.orElse(1));
                    (comesOut ? facts : rejected).add(toFact(entity, property, value.withProbability(probability)));
                });
        Comparator<Fact> bestFirst =
                Comparator.comparingDouble(Fact::probability).reversed();
        facts.sort(bestFirst);
        rejected.sort(bestFirst);
        return new Verdict(facts, rejected, !selection.tied().isEmpty());
    }

    /** The least probability that the value would have if the missing claims agreed on another, and it lost by that. */
    private OptionalDouble ifOutvoted(
            ScoredValue value, Item item, List<Claim> claims, List<Claim> missing, double threshold) {
        if (missing.isEmpty()) {
            return OptionalDouble.empty();
        }
        Cardinality cardinality = model.cardinality(item);
        List<Value> rivals =
                cardinality == Cardinality.ONE ? Lists.transform(item.candidates(), Candidate::value) : List.of();
        double needed = threshold == 0 ? MAJORITY : Math.min(threshold, MAJORITY);
        Predicate<ScoredValue> isSame = other -> Agreement.between(other.value(), value.value()) == Agreement.EQUAL;
        return Dissent.against(value.value(), rivals)
                .flatMapToDouble(rival -> {
                    Item whole = Item.of(
                            Stream.concat(claims.stream(), missing.stream().map(claim -> claim.withValue(rival)))
                                    .toList(),
                            item.cardinality());
                    List<ScoredValue> scored = calibration.apply(whole, model.judge(whole));
                    return Selection.of(whole, cardinality, scored, needed).values().stream()
                                    .anyMatch(isSame)
                            ? DoubleStream.empty()
                            : DoubleStream.of(scored.stream()
                                    .filter(isSame)
                                    .mapToDouble(ScoredValue::probability)
                                    .max()
                                    .orElse(0));
                })
                .min();
    }

    private static Fact toFact(Entity entity, Property property, ScoredValue scored) {
        List<Claim> claims = scored.candidate().evidence().stream()
                .sorted(Comparator.comparingDouble(Claim::confidence).reversed().thenComparing(Claim::source))
                .toList();
        return new Fact(entity.id(), property, asStated(scored.value(), claims), scored.probability(), claims);
    }

    /** A conversion has digits that no one measured: beside a page's 1,416 m, 4,646 ft is not 1416.1008 m. */
    private static Value asStated(Value value, List<Claim> claims) {
        if (!(value instanceof Quantity merged)) {
            return value;
        }
        CharMatcher digits = CharMatcher.inRange('0', '9');
        return claims.stream()
                .filter(claim -> claim.evidence()
                        .filter(evidence -> digits.retainFrom(evidence.stated())
                                .contains(digits.retainFrom(claim.value().lexical())))
                        .isPresent())
                .flatMap(claim -> claim.value() instanceof Quantity stated ? Stream.of(stated) : null)
                .filter(stated -> Agreement.between(stated, merged) == Agreement.EQUAL
                        && merged.amount()
                                        .setScale(stated.amount().scale(), RoundingMode.HALF_UP)
                                        .compareTo(stated.amount())
                                == 0
                        && stated.amount().scale() <= merged.amount().scale())
                .max(Comparator.comparingInt(stated -> stated.amount().scale()))
                .orElse(merged);
    }
}
