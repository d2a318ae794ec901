package dev.okele.extract.name;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Translation;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.lang.Character.UnicodeScript;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The shorter forms in which a table, where space is tight, gives a name. */
public final class ShortNames {
    private static final int LONGEST_CODE = 3;
    private static final int LONGEST_ABBREVIATION = 20;

    private static final Splitter WORDS = Splitter.on(' ');
    private static final CharMatcher SMALL_LETTERS = CharMatcher.forPredicate(Character::isLowerCase);

    private ShortNames() {}

    /** A text's words between spaces, so that {@code contains} finds whole words only. */
    public static String spaced(String text) {
        return " " + Names.phrase(text) + " ";
    }

    /**
     * A value's names, {@linkplain #spaced spaced}, without what a table leaves out: brackets, the ", Ohio" of "Akron,
     * Ohio", and the property's own word, as in "French language".
     */
    public static List<String> of(Value value, Property property, KnowledgeBase kb) {
        Set<String> forms = new LinkedHashSet<>();
        for (String name : fullNames(value, kb)) {
            forms.add(spaced(name));
            forms.add(spaced(withoutOwnWord(name, property)));
            if (value instanceof EntityValue && name.contains(", ")) {
                forms.add(spaced(name.substring(0, name.indexOf(", "))));
            }
        }
        return forms.stream().filter(form -> !form.isBlank()).toList();
    }

    /** An entity's label and aliases, or any other value's own text, without what they have in brackets. */
    public static List<String> fullNames(Value value, KnowledgeBase kb) {
        return fullNames(value, kb, ShortNames::inAnyText);
    }

    /** Inside a text of unknown language, a translation of a few Latin letters is most likely one of its words. */
    private static List<String> inAnyText(Entity entity) {
        return entity.translations().isEmpty()
                ? entity.ownNames()
                : Stream.concat(
                                entity.ownNames().stream(),
                                entity.translations().stream()
                                        .filter(name -> !name.isShort()
                                                || (name.isLabel() && Scripts.of(name.text()) != UnicodeScript.LATIN))
                                        .map(Translation::text))
                        .toList();
    }

    /** Those that a page in one language may use. */
    public static List<String> fullNames(Value value, KnowledgeBase kb, Language language) {
        return fullNames(value, kb, entity -> entity.names(language.code()));
    }

    private static List<String> fullNames(Value value, KnowledgeBase kb, Function<Entity, List<String>> namesOf) {
        List<String> names = value instanceof EntityValue link
                ? kb.find(link.id()).map(namesOf).orElse(List.of(link.label()))
                : List.of(value.label());
        return ImmutableSet.copyOf(Lists.transform(names, Brackets::without)).asList();
    }

    /** "French" for "French language", if the property's name ends in that word too. */
    public static String withoutOwnWord(String name, Property property) {
        int space = name.lastIndexOf(' ');
        return space > 0 && spaced(property.label()).endsWith(spaced(name.substring(space)))
                ? name.substring(0, space)
                : name;
    }

    /** Whether a text is up to three capitals. */
    public static boolean isCode(String text) {
        return !text.isEmpty() && text.length() <= LONGEST_CODE && text.chars().allMatch(Character::isUpperCase);
    }

    /** Whether a text is short, and has a word without small letters: "KT3", "N Fells", or any word of a script without case. */
    public static boolean mayBeAbbreviated(String text) {
        return text.length() <= LONGEST_ABBREVIATION
                && Iterables.any(
                        WORDS.split(text),
                        word -> Names.hasLetter(word) && (word.endsWith(".") || SMALL_LETTERS.matchesNoneOf(word)));
    }

    /** Whether a text can stand for a name: as some of its words, or as its initial and some more of its letters. */
    public static boolean shortens(String text, String name) {
        if (spaced(name).contains(spaced(text))) {
            return true;
        }
        String letters = Names.key(text);
        String all = Names.key(name);
        int at = 0;
        for (int i = 0; i < letters.length() && at >= 0; i++) {
            int found = all.indexOf(letters.charAt(i), at);
            at = found < 0 || (i == 0 && found > 0) ? -1 : found + 1;
        }
        return at > 0;
    }
}
