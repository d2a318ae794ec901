package dev.okele.extract.text;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.ProseMention;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Tells, with no example, which properties a mention is introduced by: "founded in 1964", "its capital is Corrowen". */
final class LabelCues {
    private static final int PREFIX = 3;

    private record Target(Property property, CoarseType range) {}

    private final List<Target> targets;

    /** For each language, by how each word of their names starts, which rules out most words of a text at a glance. */
    private final ConcurrentMap<String, ListMultimap<String, Target>> byPrefix = new ConcurrentHashMap<>();

    LabelCues(Collection<Property> properties, KnowledgeBase kb) {
        targets = properties.stream()
                .map(property -> new Target(property, CoarseType.ofClasses(property.ranges(), kb)))
                .toList();
    }

    private ListMultimap<String, Target> index(String language) {
        ListMultimap<String, Target> index = ArrayListMultimap.create();
        for (Target target : targets) {
            target.property().names(language).stream()
                    .flatMap(name -> Names.words(name).stream())
                    .map(LabelCues::prefix)
                    .distinct()
                    .forEach(prefix -> index.put(prefix, target));
        }
        return index;
    }

    /** The properties whose label introduces the mention, and whose kind and range it fits. */
    List<PropertyMatcher.Match> of(Bag bag, ProseMention mention, Language language) {
        return mention.cue()
                .map(cue ->
                        byPrefix
                                .computeIfAbsent(language.code(), this::index)
                                .get(prefix(cue.labels().get(0)))
                                .stream()
                                .filter(target -> fits(target, bag))
                                .map(target -> match(cue.labels(), target.property(), PropertyMatcher.of(language)))
                                .filter(match -> match.fit().isAtLeast(PropertyMatcher.Fit.STEM)
                                        && cue.admits().test(match.property()))
                                .toList())
                .orElse(List.of());
    }

    /** The first of the labels that is more than a part of the property's name. */
    private static PropertyMatcher.Match match(List<String> labels, Property property, PropertyMatcher matcher) {
        return new PropertyMatcher.Match(
                property,
                labels.stream()
                        .map(label -> matcher.literalFit(label, property))
                        .filter(fit -> fit != PropertyMatcher.Fit.PART)
                        .findFirst()
                        .orElse(PropertyMatcher.Fit.PART));
    }

    private static boolean fits(Target target, Bag bag) {
        return (target.property().kind() != Value.Kind.TEXT
                        || bag.phrase().kind().isWords())
                && bag.valueFor(target.property()).isPresent()
                && !target.range().excludes(bag.type());
    }

    private static String prefix(String word) {
        return word.substring(0, Math.min(word.length(), PREFIX));
    }
}
