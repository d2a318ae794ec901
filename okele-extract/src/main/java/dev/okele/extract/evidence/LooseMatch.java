package dev.okele.extract.evidence;

import com.google.common.base.Strings;
import com.ibm.icu.text.Transliterator;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.extract.name.ShortNames;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Says whether a field's value may be an object in another form. Such a value proves nothing, and is no rival either. */
final class LooseMatch {
    /** The zeros from which a whole number may be a rounded one. */
    private static final int ROUND_ZEROS = 2;

    /** Shorter names that differ by a letter are mostly different names. */
    private static final int SHORTEST_VARIANT = 7;

    private static final int LONGEST_CLIPPING = 3;

    private LooseMatch() {}

    /** A text in the forms that are compared, which take longer to work out than to compare. */
    record NameForms(
            String text, List<String> words, String key, Set<UnicodeScript> scripts, boolean mayBeAbbreviated) {
        private static final BoundedMemo<String, NameForms> KNOWN =
                new BoundedMemo<>(500_000, (text, forms) -> 30 + text.length(), NameForms::read);

        static NameForms of(String text) {
            return KNOWN.get(text);
        }

        private static NameForms read(String text) {
            return new NameForms(
                    text,
                    Names.words(text),
                    Names.key(text),
                    Set.copyOf(Scripts.allOf(text)),
                    ShortNames.mayBeAbbreviated(text));
        }
    }

    static boolean ofNames(NameForms stated, NameForms object, Language language) {
        NameForms shorter = stated.text().length() < object.text().length() ? stated : object;
        NameForms longer = stated.text().length() < object.text().length() ? object : stated;
        return (longer.text().length() > shorter.text().length() + 2
                        && shorter.mayBeAbbreviated()
                        && ShortNames.shortens(shorter.text(), longer.text()))
                || hasInitials(shorter.words(), longer.words())
                || isPart(shorter.words(), longer.words())
                || hasOneLetterMore(shorter.key(), longer.key())
                || differInScript(stated, object)
                || (isVagueFigure(object.text()) && !Characters.hasDigit(stated.text()))
                || (Character.isLowerCase(object.text().charAt(0))
                        && stated.words().size() == 1
                        && object.words().size() == 1
                        && language.isSynonym(
                                stated.words().get(0), object.words().get(0)));
    }

    /** "Orl" for "Orl, Northmark". */
    private static boolean isPart(List<String> few, List<String> all) {
        return !few.isEmpty() && few.size() < all.size() && Collections.indexOfSubList(all, few) >= 0;
    }

    /** A name in another script may be a translation. Chinese has two sets of characters. */
    private static boolean differInScript(NameForms stated, NameForms object) {
        if (stated.scripts().isEmpty() || object.scripts().isEmpty()) {
            return false;
        }
        return Collections.disjoint(stated.scripts(), object.scripts())
                || (stated.text().length() == object.text().length()
                        && object.scripts().contains(UnicodeScript.HAN)
                        && Simplified.of(stated.text()).equals(Simplified.of(object.text())));
    }

    /** Its tables are loaded only when a page needs them. */
    private static final class Simplified {
        private static final Transliterator TABLES = Transliterator.getInstance("Traditional-Simplified");

        static synchronized String of(String text) {
            return TABLES.transliterate(text);
        }
    }

    /** "I. Corrin" for "Ida Corrin", and "sci-fi" for "science fiction". */
    private static boolean hasInitials(List<String> few, List<String> full) {
        return few.size() > 1
                && few.size() == full.size()
                && !few.equals(full)
                && IntStream.range(0, few.size())
                        .allMatch(i -> few.get(i).equals(full.get(i))
                                || (few.get(i).length() <= LONGEST_CLIPPING
                                        && Names.hasLetter(few.get(i))
                                        && full.get(i).startsWith(few.get(i))));
    }

    /** Transliterations differ so inside a name: "Tuerrach" for "Türrach". */
    private static boolean hasOneLetterMore(String shorter, String longer) {
        int before = Strings.commonPrefix(shorter, longer).length();
        return shorter.length() >= SHORTEST_VARIANT
                && longer.length() == shorter.length() + 1
                && before > 0
                && before < shorter.length()
                && Character.isLowerCase(longer.charAt(before))
                && longer.endsWith(shorter.substring(before));
    }

    /** "c. 1902" and "early 20th century" are no names, so no name is their rival. */
    private static boolean isVagueFigure(String object) {
        return Characters.hasDigit(object)
                && object.contains(" ")
                && object.chars().noneMatch(Character::isUpperCase)
                && !Scripts.hasUnspaced(object);
    }

    /** Two measurements of one thing differ by a little, and 1,200 may be 1,234 rounded. */
    static boolean ofAmounts(Quantity stated, Quantity object) {
        return stated.unit().isNone() == object.unit().isNone()
                && Agreement.between(rounded(stated, ROUND_ZEROS), rounded(object, ROUND_ZEROS))
                        .isCompatible();
    }

    /** The number with its last zeros taken for rounding, if it has enough. Two digits are always meant, as in 30,000. */
    static Quantity rounded(Quantity number, int leastZeros) {
        BigDecimal digits = number.amount().stripTrailingZeros();
        int zeros = -digits.scale() - (digits.precision() == 1 ? 1 : 0);
        return zeros < leastZeros || number.amount().scale() != 0
                ? number
                : new Quantity(number.amount(), number.unit(), Math.max(number.resolution(), Math.pow(10, zeros)));
    }
}
