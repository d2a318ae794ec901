package dev.okele.extract.field;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Booleans;
import dev.okele.core.value.Characters;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Identifiers;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What a property's texts are, by its datatype, its known values or else its name. */
enum TextType {
    WORDS,
    BOOLEAN,
    WEB_ADDRESS,
    EMAIL_ADDRESS,
    /** Phone numbers, ISBNs and the like. */
    GROUPED_DIGITS;

    static TextType of(Property property, List<Value> known) {
        if (property.kind() == Value.Kind.QUANTITY || property.kind() == Value.Kind.DATE) {
            return WORDS;
        }
        if (property.datatype().toLowerCase(Locale.ROOT).matches(".*[#/]boolean")) {
            return BOOLEAN;
        }
        if (known.isEmpty()) {
            return property.datatype().endsWith("#anyURI") ? WEB_ADDRESS : byName(property);
        }
        Multiset<TextType> types = EnumMultiset.create(
                Lists.transform(known.subList(0, Math.min(100, known.size())), value -> of(value, property)),
                TextType.class);
        return types.elementSet().stream()
                .filter(type -> 10 * types.count(type) >= 9 * types.size())
                .findFirst()
                .orElse(WORDS);
    }

    private static TextType byName(Property property) {
        if (property.kind() == Value.Kind.ENTITY && !property.ranges().isEmpty()) {
            return WORDS;
        }
        List<String> words = Names.words(property.label());
        // "Has website" and "Contact by email" ask for a yes or a no.
        List<String> ends = IntStream.range(0, words.size())
                .filter(start -> start == 0
                        || !Languages.usual().words(WordList.FUNCTION_WORDS).contains(words.get(start - 1)))
                .mapToObj(start -> String.join(" ", words.subList(start, words.size())))
                .toList();
        return Languages.anyHas(WordList.WEB_WORDS, ends)
                ? WEB_ADDRESS
                : Languages.anyHas(WordList.EMAIL_WORDS, ends) ? EMAIL_ADDRESS : WORDS;
    }

    private static TextType of(Value value, Property property) {
        String text = value.lexical();
        // A link to something that has a name or a class is no mere address.
        if (value instanceof EntityValue link
                && (!link.label().isEmpty() || !property.ranges().isEmpty())) {
            return WORDS;
        }
        if (Identifiers.email(text).isPresent()) {
            return EMAIL_ADDRESS;
        }
        if (Identifiers.isWebAddress(text)) {
            return WEB_ADDRESS;
        }
        if (Identifiers.isGroupedDigits(text)) {
            return GROUPED_DIGITS;
        }
        return !Characters.hasDigit(text)
                        && Booleans.read(text, Languages.of(property.language().isEmpty() ? "en" : property.language()))
                                .isPresent()
                ? BOOLEAN
                : WORDS;
    }
}
