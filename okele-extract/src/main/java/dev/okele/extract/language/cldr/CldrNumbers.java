package dev.okele.extract.language.cldr;

import com.google.common.math.IntMath;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import dev.okele.core.value.Names;
import dev.okele.core.value.NumberWords;
import dev.okele.core.value.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers a locale's scale words, units and signs. */
record CldrNumbers(ULocale locale, NumberWords words) {
    private static final Pattern COMPACT = Pattern.compile("(0++)([^0;]++)(?:;.*)?");
    private static final Pattern INITIAL = Pattern.compile("\\p{Ll}(?:\\p{L}++|\\. ?\\p{Ll}\\.)");
    private static final Pattern DIRECTION_MARKS = Pattern.compile("\\p{Cf}");
    private static final Set<String> NO_FORMS = Set.of("gender", "per");

    void addScales() {
        CldrData data = new CldrData(locale);
        for (String width : List.of("Long", "Short")) {
            data.forEach("", "NumberElements/latn/patterns" + width + "/decimalFormat", this::addScale);
        }
    }

    void addAll() {
        addScales();
        addSpeltOut();
        CldrData data = new CldrData(locale);
        Map<String, Optional<Unit>> units = new HashMap<>();
        for (String width : List.of("units", "unitsShort", "unitsNarrow")) {
            data.forEach("/unit", width, (keys, pattern) -> {
                switch (keys.get(0)) {
                    case "compound" -> addCompound(keys.get(1), pattern);
                    case "coordinate" -> addDirection(keys.get(1), pattern);
                    default ->
                        units.computeIfAbsent(keys.get(1), id -> Unit.parse(id.replace('-', ' ')))
                                .filter(unit -> !NO_FORMS.contains(keys.get(keys.size() - 1)))
                                .ifPresent(unit -> addUnit(pattern, unit, keys.get(keys.size() - 1)));
                }
            });
        }
        data.forEach("", "listPattern/standard/2", (keys, pattern) -> add(pattern, NumberWords.Role.AND));
    }

    /** The pattern "00 Mio." under the key 10000000 says that "Mio." is a million. */
    private void addScale(List<String> keys, String pattern) {
        Matcher compact = COMPACT.matcher(CldrData.words(pattern));
        if (compact.matches()) {
            words.scale(
                    compact.group(2).replace("'", "").strip(),
                    keys.get(0).length() - compact.group(1).length());
        }
    }

    /** Compact numbers lack the words for a hundred, a thousand in some languages, and minus. */
    private void addSpeltOut() {
        RuleBasedNumberFormat spelt = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
        if (!spelt.getLocale(ULocale.ACTUAL_LOCALE).getLanguage().equals(locale.getLanguage())) {
            return;
        }
        String three = spelt.format(3);
        for (int power = 2; power <= 3; power++) {
            String multiple = spelt.format(3L * IntMath.pow(10, power));
            String word = multiple.startsWith(three) ? CldrData.words(multiple.substring(three.length())) : "";
            if (!word.isEmpty()) {
                words.scale(word, power);
            }
        }
        String negative = spelt.format(-3);
        if (negative.endsWith(three)) {
            add(negative.substring(0, negative.length() - three.length()), NumberWords.Role.MINUS);
        }
    }

    private void addUnit(String pattern, Unit unit, String form) {
        String bare = DIRECTION_MARKS.matcher(pattern).replaceAll("");
        if (bare.endsWith("{0}")) {
            words.unitOnEitherSide(CldrData.words(bare), unit);
        } else if (bare.startsWith("{0}") || (!bare.contains("{0}") && !form.equals("two"))) {
            // A dual with no place for a number holds the two in itself.
            words.unit(CldrData.words(bare), unit);
        }
    }

    private void addCompound(String kind, String pattern) {
        switch (kind) {
            case "per" -> {
                if (pattern.startsWith("{0}") && pattern.endsWith("{1}")) {
                    add(pattern, NumberWords.Role.PER);
                }
            }
            case "power2" -> add(pattern, NumberWords.Role.SQUARE);
            case "power3" -> add(pattern, NumberWords.Role.CUBIC);
            default -> {}
        }
    }

    private void addDirection(String side, String pattern) {
        NumberWords.Role role = side.equals("south") || side.equals("west")
                ? NumberWords.Role.SOUTH_OR_WEST
                : NumberWords.Role.NORTH_OR_EAST;
        String name = CldrData.words(pattern.replace("°", ""));
        if (pattern.contains("{0}") && !name.isEmpty()) {
            add(name, role);
            // Maps use the initial, which may be another side's in English.
            if (INITIAL.matcher(name).matches()) {
                add(name.substring(0, 1).toUpperCase(Locale.ROOT), role);
            }
        }
    }

    private void add(String pattern, NumberWords.Role role) {
        if (Names.hasLetter(pattern)) {
            words.word(CldrData.words(pattern), role);
        }
    }
}
