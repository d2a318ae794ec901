package dev.okele.extract.field;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Sets;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts labels and the names of properties into the words of one language, and remembers them. Thread-safe. */
final class Wordings {
    private static final int LONGEST_LABEL = 120;
    private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll}{2})(?=\\p{Lu}\\p{Ll})");

    private static final int LABELS_KEPT = 20_000;

    /**
     * A label or name, cut into words once for all comparisons.
     *
     * @param distinctive for each kind of property, the words that tell one from others of that kind
     */
    record Wording(
            String joined, List<String> words, boolean isAbbreviated, Map<Value.Kind, List<String>> distinctive) {
        List<String> telling(Property property) {
            return requireNonNull(distinctive.get(property.kind()));
        }
    }

    private final Language language;
    private final BoundedMemo<String, Wording> byLabel = new BoundedMemo<>(LABELS_KEPT, this::cut);
    private final Map<Property, List<Wording>> names = new MapMaker().weakKeys().makeMap();

    Wordings(Language language) {
        this.language = language;
    }

    List<Wording> names(Property property) {
        List<Wording> known = names.get(property);
        return known != null ? known : names.computeIfAbsent(property, this::namesOf);
    }

    private List<Wording> namesOf(Property property) {
        return Stream.concat(property.names(language.code()).stream(), Stream.of(Names.fromId(property.id())))
                .map(this::of)
                .filter(name -> !name.joined().isEmpty())
                .distinct()
                .toList();
    }

    Wording of(String label) {
        return byLabel.get(label.length() > LONGEST_LABEL ? "" : label);
    }

    private Wording cut(String label) {
        List<String> words =
                Names.words(CAMEL_HUMP.matcher(Brackets.without(label)).replaceAll(" "));
        return of(
                String.join("", words),
                without(words, language.words(WordList.FUNCTION_WORDS)),
                label.indexOf('.') >= 0);
    }

    Wording of(String joined, List<String> words, boolean isAbbreviated) {
        Map<Value.Kind, List<String>> distinctive = new EnumMap<>(Value.Kind.class);
        List<String> singulars = List.copyOf(Lists.transform(words, language::singular));
        for (Value.Kind kind : Value.Kind.values()) {
            Set<String> ofKind = wordsOfKind(kind);
            List<String> kept = new ArrayList<>(words.size());
            for (int i = 0; i < words.size(); i++) {
                if (!ofKind.contains(words.get(i)) && !ofKind.contains(singulars.get(i))) {
                    kept.add(words.get(i));
                }
            }
            distinctive.put(kind, kept.isEmpty() || kept.size() == words.size() ? words : kept);
        }
        return new Wording(joined, words, isAbbreviated, distinctive);
    }

    /** All the words, if none would be left. */
    private static List<String> without(List<String> words, Set<String> dropped) {
        if (Collections.disjoint(dropped, words)) {
            return words;
        }
        List<String> kept =
                words.stream().filter(word -> !dropped.contains(word)).toList();
        return kept.isEmpty() ? words : kept;
    }

    Set<String> wordsOfKind(Value.Kind kind) {
        Set<String> things = language.words(WordList.THING_WORDS);
        return switch (kind) {
            case DATE -> language.words(WordList.DATE_WORDS);
            case QUANTITY -> language.words(WordList.NUMBER_WORDS);
            case ENTITY -> things;
            // A text may itself be a name: a "birth name" is not a birth.
            case TEXT -> Sets.difference(things, language.words(WordList.NAME_HEADINGS));
        };
    }
}
