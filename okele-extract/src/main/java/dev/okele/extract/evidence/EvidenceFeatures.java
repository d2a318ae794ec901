package dev.okele.extract.evidence;

import dev.okele.core.claim.Evidence;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.verify.EvidenceWeights;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import dev.okele.extract.field.PropertyMatcher;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a finding's prior is worked out from. The names are those of the decision "evidence" among the prior weights. */
final class EvidenceFeatures {
    /** However often such triples are true, evidence that leaves the object's role or its subject open cannot support one. */
    private static final double MOST_WITHOUT_ROLE = 0.45;

    /** A label that is so near in meaning ties its field to the predicate, as a synonym does. */
    private static final double NEAR_AS_SYNONYMS = 0.35;

    private final SortedMap<String, Double> features = new TreeMap<>();
    private boolean hasRole;
    private boolean isOfSubject = true;

    /** @param kind the kind of place, whose weight is its bias */
    EvidenceFeatures(String kind) {
        features.put(kind, 1.0);
    }

    /** Adds a feature, unless it has no name or no value. */
    EvidenceFeatures with(String name, double value) {
        if (!name.isEmpty() && value != 0) {
            features.put(name, value);
        }
        return this;
    }

    EvidenceFeatures with(String name, boolean holds) {
        return with(name, holds ? 1 : 0);
    }

    /** Notes that the place is the predicate's. */
    EvidenceFeatures withRole() {
        hasRole = true;
        return this;
    }

    /** Adds the feature that ties the place to the predicate, if it holds. */
    EvidenceFeatures withRole(String name, boolean holds) {
        hasRole |= holds;
        return with(name, holds);
    }

    /** A label counts for less the more the triples have shown, since both say the same. */
    EvidenceFeatures withLabel(PropertyMatcher.Fit fit, Role role) {
        hasRole |= fit.isAtLeast(PropertyMatcher.Fit.SYNONYM);
        double weight = role.logOdds() > 0 ? 1 - role.strength() : 1;
        return switch (fit) {
            case DECLARED, EXACT, STEM -> with("label names the predicate", weight);
            case HEAD, SYNONYM -> with("label names the predicate", weight).with("label is only a synonym", weight);
            case PART -> with("label is a part", weight);
            case WORD, NONE -> this;
        };
    }

    /** Adds how near in meaning a label is whose words do not name the predicate. */
    EvidenceFeatures withMeaning(double nearness, Role role) {
        hasRole |= nearness >= NEAR_AS_SYNONYMS;
        return with("label is near in meaning", nearness * (role.logOdds() > 0 ? 1 - role.strength() : 1));
    }

    /** Adds how near the page's topic is to the subject. */
    EvidenceFeatures on(PageRelevance relevance) {
        isOfSubject = relevance == PageRelevance.ABOUT;
        return with(relevance.feature, true);
    }

    /** Adds what other subjects' triples showed of a field or a phrase. */
    EvidenceFeatures withTaught(String place, Role role) {
        hasRole |= role.isTaught();
        return with(
                role.logOdds() > 0 ? "objects turn up in the " + place : "objects are missing from the " + place,
                role.strength());
    }

    double prior(LogisticModel weights) {
        double probability = LogisticModel.sigmoid(LogisticModel.logit(weights.probability(all())));
        return hasRole && isOfSubject ? probability : Math.min(MOST_WITHOUT_ROLE, probability);
    }

    private SortedMap<String, Double> all() {
        SortedMap<String, Double> all = new TreeMap<>(features);
        if (!hasRole) {
            all.put(EvidenceWeights.OPEN_ROLE, 1.0);
        }
        return all;
    }

    /** @param certainty the most that the place allows, such as the probability that its record is the subject */
    Finding finding(
            Triple triple,
            Evidence evidence,
            String detail,
            Finding.Coverage coverage,
            LogisticModel weights,
            double certainty) {
        return new Finding(
                triple,
                evidence,
                detail,
                Math.max(Double.MIN_NORMAL, Math.min(certainty, prior(weights))),
                coverage,
                all());
    }

    Finding finding(Triple triple, Evidence evidence, LogisticModel weights) {
        return finding(triple, evidence, "", Finding.Coverage.UNKNOWN, weights, 1);
    }
}
