package dev.okele.extract.evidence;

import com.google.common.collect.Multimaps;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a subject's fields into findings, in the same way for tables and for any other record. Not thread-safe. */
final class FieldEvidence {
    /** A field gives values that nobody asked for only where it is this likely the predicate's, since they may contradict. */
    private static final double OWN_FIELD = 0.7;

    private final String system;
    private final Question question;
    private final LogisticModel weights;
    private final PageMatches matches;
    private final List<FieldMatch> fields;
    private final Function<String, Map<String, Role>> roles;
    private final Map<String, List<Candidate>> namedFields = new HashMap<>();

    FieldEvidence(String system, Question question, Vertical vertical, Roles roles) {
        this.system = system;
        this.question = question;
        this.weights = vertical.weights();
        this.matches = PageMatches.of(question, vertical);
        this.fields = matches.fieldsWith(roles.templates());
        this.roles = roles.forSubjectOf(question, matches);
        matches.predicates().expect(fields, question.objects().keySet());
    }

    List<Finding> collect(Predicate<RecordField> wanted) {
        List<Finding> findings = new ArrayList<>();
        Set<String> given = question.given().stream().map(Triple::predicate).collect(Collectors.toSet());
        for (List<FieldMatch> ofPage : Multimaps.asMap(
                        Multimaps.index(fields, match -> match.field().page()))
                .values()) {
            if (ofPage.stream().anyMatch(match -> wanted.test(match.field()))) {
                for (String predicate : question.objects().keySet()) {
                    collect(predicate, given.contains(predicate), ofPage, wanted, findings);
                }
            }
        }
        return findings;
    }

    /**
     * A field, as a place for one predicate.
     *
     * @param values those that could be its objects, each in the form of one
     * @param trust the probability that they are true, by the field alone
     */
    private record Candidate(
            FieldMatch match,
            PropertyMatcher.Fit fit,
            Role role,
            Map<Triple, FieldMatch.NamedObject> named,
            Map<FieldValue, String> values,
            double trust) {
        /** What a few triples taught decides only between fields whose labels fit alike. */
        static final Comparator<Candidate> WORST_FIRST =
                Comparator.comparing(Candidate::rank, Comparator.reverseOrder()).thenComparingDouble(Candidate::trust);

        LabelRank rank() {
            return role.rank(fit);
        }

        boolean isOwnField() {
            return !values.isEmpty()
                    && trust >= OWN_FIELD
                    && (role.isEstablished() || fit.isAtLeast(PropertyMatcher.Fit.SYNONYM))
                    && match.relevance() == PageRelevance.ABOUT;
        }
    }

    private void collect(
            String predicate,
            boolean isGiven,
            List<FieldMatch> ofPage,
            Predicate<RecordField> wanted,
            List<Finding> findings) {
        List<Candidate> candidates = new ArrayList<>();
        for (FieldMatch match : ofPage) {
            Optional<Candidate> candidate = candidate(predicate, isGiven, match);
            if (candidate.isPresent()) {
                candidates.add(candidate.get());
            }
        }
        if (candidates.isEmpty()) {
            return;
        }
        Optional<Candidate> best =
                candidates.stream().filter(Candidate::isOwnField).max(Candidate.WORST_FIRST);
        for (Candidate candidate : candidates) {
            if (wanted.test(candidate.match().field())) {
                boolean isBest = best.filter(candidate::equals).isPresent();
                objects(candidate)
                        .forEach(
                                named -> finding(candidate, named, isBest, best).ifPresent(findings::add));
                if (isBest) {
                    rivals(predicate, candidate)
                            .forEach(named ->
                                    finding(candidate, named, true, best).ifPresent(findings::add));
                }
            }
        }
    }

    private Optional<Candidate> candidate(String predicate, boolean isGiven, FieldMatch match) {
        RecordField field = match.field();
        Map<Triple, FieldMatch.NamedObject> named = new LinkedHashMap<>();
        for (FieldMatch.NamedObject one : match.named()) {
            if (one.triple().predicate().equals(predicate)) {
                named.put(one.triple(), one);
            }
        }
        if (named.isEmpty() && !isGiven) {
            return Optional.empty();
        }
        Role role = roles.apply(predicate).getOrDefault(field.key(), Role.UNSEEN);
        if (field.isUnlabelled() && !role.isTaught()) {
            return Optional.empty();
        }
        Map<FieldValue, String> values = matches.objects().valuesFor(predicate, field);
        if (named.isEmpty() && values.isEmpty()) {
            return Optional.empty();
        }
        PropertyMatcher.Fit fit = fit(field, predicate);
        double trust = features(match, predicate, fit, role, values.size()).prior(weights);
        return (named.isEmpty() && trust < OWN_FIELD)
                        || matches.predicates().isOfAnotherTime(field.label(), field.language(), predicate)
                ? Optional.empty()
                : Optional.of(new Candidate(match, fit, role, named, values, trust));
    }

    /** The objects that a field names. A value that may be a given object must not contradict that under a common object's name. */
    private Stream<FieldMatch.NamedObject> objects(Candidate candidate) {
        Set<FieldValue> unclear = candidate.named().values().stream()
                .filter(named -> named.fit() == ObjectMatcher.ObjectFit.COMPATIBLE
                        && question.given().contains(named.triple()))
                .map(FieldMatch.NamedObject::value)
                .collect(Collectors.toSet());
        return candidate.named().values().stream()
                .filter(named ->
                        !unclear.contains(named.value()) || question.given().contains(named.triple()));
    }

    /** The field's own values. One that may be another spelling of a given object is left out, since it must not contradict that,
     * and so is a number that has a unit where the objects have none, or the reverse, unless the triples showed them to agree.
     */
    private Stream<FieldMatch.NamedObject> rivals(String predicate, Candidate candidate) {
        Set<FieldValue> taken = new HashSet<>();
        candidate.named().values().forEach(named -> {
            String own = candidate.values().get(named.value());
            boolean isEqual = named.fit() == ObjectMatcher.ObjectFit.SAME
                    && (own == null
                            || Agreement.between(
                                            Triple.valueOf(own), named.triple().value())
                                    != Agreement.FINER);
            if (isEqual
                    || (named.fit() != ObjectMatcher.ObjectFit.SAME
                            && question.given().contains(named.triple()))) {
                taken.add(named.value());
            }
        });
        return candidate.values().entrySet().stream()
                .filter(value -> !taken.contains(value.getKey())
                        && (candidate.role().isTaught() || matches.objects().hasLikeUnit(predicate, value.getValue())))
                .map(value -> new FieldMatch.NamedObject(
                        new Triple(question.subject(), predicate, value.getValue()),
                        value.getKey(),
                        ObjectMatcher.ObjectFit.SAME));
    }

    private Optional<Finding> finding(
            Candidate candidate, FieldMatch.NamedObject named, boolean isBest, Optional<Candidate> best) {
        FieldMatch match = candidate.match();
        RecordField field = match.field();
        // Two predicates may share their objects, as a primary and a secondary muscle do.
        boolean namesAnother = matches.objects().withObject(named.triple().object()).stream()
                        .map(other -> fit(field, other.predicate()))
                        .anyMatch(theirs -> theirs.isAtLeast(PropertyMatcher.Fit.PART)
                                && !candidate.fit().isAtLeast(theirs))
                && !candidate.fit().isAtLeast(PropertyMatcher.Fit.SYNONYM);
        if (named.fit() == ObjectMatcher.ObjectFit.COMPATIBLE
                || ((namesAnother || named.fit() == ObjectMatcher.ObjectFit.UNITLESS)
                        && !candidate.role().isTaught())) {
            return Optional.empty();
        }
        EvidenceFeatures features = features(
                        match,
                        named.triple().predicate(),
                        candidate.fit(),
                        candidate.role(),
                        candidate.values().size())
                .with(named.fit().feature, true)
                .with("label names another predicate", namesAnother)
                .with(
                        "a better field lacks it",
                        best.filter(other -> Candidate.WORST_FIRST.compare(other, candidate) > 0
                                        && !other.named().containsKey(named.triple()))
                                .isPresent());
        String pattern = candidate.fit().isAtLeast(PropertyMatcher.Fit.PART) && !namesAnother
                ? "pred-match"
                : candidate.role().isTaught() ? "pred-taught" : "pred-unmatch";
        Finding.Coverage coverage = isBest
                ? candidate.role().coverage(candidate.values().size(), field.isCutShort())
                : Finding.Coverage.UNKNOWN;
        return Optional.of(features.finding(
                named.triple(),
                named.value().evidence(system, pattern + match.relevance().note + named.fit().note),
                field.detail(),
                coverage,
                weights,
                certainty(candidate, named.triple())));
    }

    /**
     * The most that a field's prior may be. Where only a few triples vouch for it, it stays below the fields that name the
     * predicate on the subject's other pages. It is still a voice, since those may be wrong.
     */
    private double certainty(Candidate candidate, Triple triple) {
        double certainty = candidate.match().certainty();
        if (candidate.rank() != LabelRank.OTHER || !candidate.role().isTaught()) {
            return certainty;
        }
        List<Candidate> named = namedFields.computeIfAbsent(triple.predicate(), this::namedFields);
        boolean isLacked = !named.isEmpty()
                && named.stream().noneMatch(other -> other.named().containsKey(triple));
        return isLacked ? Math.min(certainty, OWN_FIELD) : certainty;
    }

    private List<Candidate> namedFields(String predicate) {
        return fields.stream()
                .flatMap(match -> candidate(predicate, true, match).stream())
                .filter(one -> one.isOwnField() && one.fit().isAtLeast(PropertyMatcher.Fit.SYNONYM))
                .toList();
    }

    private PropertyMatcher.Fit fit(RecordField field, String predicate) {
        return matches.predicates().fit(field, predicate, matches.objects().type(predicate));
    }

    private EvidenceFeatures features(
            FieldMatch match, String predicate, PropertyMatcher.Fit fit, Role role, int values) {
        // A field's several numbers often measure different things, as the two ends of a range or three dimensions do.
        return new EvidenceFeatures("field")
                .withLabel(fit, role)
                .withMeaning(
                        fit.isAtLeast(PropertyMatcher.Fit.SYNONYM)
                                ? 0
                                : matches.predicates()
                                        .nearness(
                                                match.field(),
                                                predicate,
                                                matches.objects().type(predicate)),
                        role)
                .withTaught("field", role)
                .with(
                        "field has several numbers",
                        values > 1 && matches.objects().type(predicate) == ObjectType.NUMBER)
                .on(match.relevance());
    }
}
