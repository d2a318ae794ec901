package dev.okele.extract.language.cldr;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.text.SimpleDateFormat;
import com.ibm.icu.util.Calendar;
import com.ibm.icu.util.ULocale;
import dev.okele.core.value.CalendarSystem;
import dev.okele.core.value.DateWords;
import dev.okele.core.value.Names;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers a locale's months, weekdays, eras and calendars, and the small words of its dates. */
record CldrDates(ULocale locale, DateWords words) {
    private static final Pattern FIELD_OR_TEXT = Pattern.compile("([a-zA-Z])\\1*+|(?:'[^']*+'|[^a-zA-Z'])++");
    private static final List<Integer> CONTEXTS = List.of(DateFormatSymbols.FORMAT, DateFormatSymbols.STANDALONE);
    private static final List<Integer> WIDTHS = List.of(DateFormatSymbols.WIDE, DateFormatSymbols.ABBREVIATED);

    /** Those with months of their own. The lunisolar calendars of East Asia number theirs, as the Gregorian does there. */
    private static final Set<String> WITH_MONTHS =
            Set.of("islamic", "islamic-umalqura", "persian", "hebrew", "ethiopic", "coptic", "indian");

    private static final Set<String> WITH_ERAS = Set.of("japanese", "roc", "buddhist");

    /** The first of the Japanese eras that have Gregorian months. */
    private static final int MEIJI = 232;

    void addAll() {
        ULocale gregorian = locale.setKeywordValue("calendar", "gregorian");
        DateFormatSymbols symbols = DateFormatSymbols.getInstance(gregorian);
        addGregorianMonths(symbols);
        for (int context : CONTEXTS) {
            for (int width : WIDTHS) {
                String[] days = symbols.getWeekdays(context, width);
                for (int day = Calendar.SUNDAY; day <= Calendar.SATURDAY; day++) {
                    words.weekday(days[day], DayOfWeek.SUNDAY.plus(day - 1));
                }
            }
        }
        CldrData data = new CldrData(locale);
        data.forEach("", "calendar/gregorian/eras", (keys, name) -> {
            if (!keys.get(0).startsWith("narrow")) {
                words.era(
                        CldrData.words(name),
                        keys.get(1).equals("0") ? CalendarSystem.BEFORE_COMMON_ERA : CalendarSystem.COMMON_ERA);
            }
        });
        String[] calendars = Calendar.getKeywordValuesForLocale("calendar", ULocale.addLikelySubtags(locale), true);
        for (String type : calendars) {
            addCalendar(type.equals("islamic") ? "islamic-umalqura" : type, type.equals(calendars[0]));
        }
        for (int style = DateFormat.FULL; style <= DateFormat.MEDIUM; style++) {
            addPattern(((SimpleDateFormat) DateFormat.getDateTimeInstance(style, DateFormat.SHORT, gregorian))
                    .toPattern());
        }
        Arrays.stream(symbols.getAmPmStrings()).forEach(this::addJoint);
        data.forEach("", "calendar/gregorian/dayPeriod/format", (keys, name) -> {
            if (!keys.get(0).equals("narrow")) {
                addJoint(name);
            }
        });
        RuleBasedNumberFormat ordinals = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.ORDINAL);
        for (int day = 1; day <= 8; day++) {
            addJoint(ordinals.format(day).replaceFirst("^.*\\d[.:-]?", ""));
        }
    }

    /** The names of each month, by its number. */
    static SetMultimap<Integer, String> months(DateFormatSymbols symbols) {
        SetMultimap<Integer, String> names = LinkedHashMultimap.create();
        for (int width : WIDTHS) {
            for (int context : CONTEXTS) {
                String[] months = symbols.getMonths(context, width);
                for (int month = 0; month < months.length; month++) {
                    if (Names.hasLetter(months[month])) {
                        names.put(month + 1, CldrData.words(months[month]));
                    }
                }
            }
        }
        return names;
    }

    private void addGregorianMonths(DateFormatSymbols symbols) {
        SetMultimap<Integer, String> names = months(symbols);
        SetMultimap<String, Integer> openings = LinkedHashMultimap.create();
        names.forEach((month, name) -> {
            // Catalan's "de març" holds the joint.
            for (String spelling : List.of(
                    name,
                    name.replaceFirst("^(?:\\p{L}{2} |d’)(?=\\p{L}{3})", ""),
                    name.replaceFirst("(?<!\\d)(\\d)(?!\\d)", "0$1"))) {
                words.month(spelling, month, CalendarSystem.COMMON_ERA);
            }
            for (int length = 3;
                    length <= 4 && length < name.length() && name.matches("[\\p{L}\\p{M}]++\\.?");
                    length++) {
                openings.put(Names.phrase(name.substring(0, length)), month);
            }
        });
        // Sites shorten months in their own ways.
        Multimaps.asMap(openings).forEach((opening, months) -> {
            if (months.size() == 1) {
                words.month(opening + ".", months.iterator().next(), CalendarSystem.COMMON_ERA);
            }
        });
    }

    private void addCalendar(String type, boolean isUsual) {
        if (!WITH_MONTHS.contains(type) && !WITH_ERAS.contains(type)) {
            return;
        }
        ULocale inCalendar = locale.setKeywordValue("calendar", type);
        DateFormatSymbols symbols = DateFormatSymbols.getInstance(inCalendar);
        OtherCalendar current = OtherCalendar.inPresentEra(inCalendar, WITH_ERAS.contains(type));
        if (WITH_MONTHS.contains(type)) {
            // Hebrew's fourteenth name is that of Adar in a leap year.
            months(symbols).forEach((month, name) -> words.month(name, month == 14 ? 7 : month, current));
        }
        for (String[] eras : List.of(symbols.getEraNames(), symbols.getEras())) {
            for (int era = type.equals("japanese") ? MEIJI : current.era(); era < eras.length; era++) {
                if (eras[era] != null && !eras[era].isEmpty()) {
                    words.era(CldrData.words(eras[era]), current.inEra(era));
                }
            }
        }
        if (type.equals("japanese") || type.equals("roc")) {
            words.firstYear("元");
        }
        if (isUsual) {
            words.usualCalendar(current.orGregorian(), WITH_MONTHS.contains(type));
        } else if (type.startsWith("islamic")) {
            words.doubtfulYears(1300, 1500);
        }
    }

    /** The text between a pattern's fields, such as the "de" of {@code d 'de' MMMM}. */
    private void addPattern(String pattern) {
        char field = ' ';
        for (Matcher part = FIELD_OR_TEXT.matcher(pattern); part.find(); ) {
            if (part.group(1) != null) {
                field = part.group(1).charAt(0);
                continue;
            }
            List<String> text = Splitter.on(CharMatcher.anyOf(" ,،"))
                    .omitEmptyStrings()
                    .splitToList(CldrData.words(part.group().replace("'", "")));
            text.forEach(this::addJoint);
            if (field == 'd'
                    && pattern.startsWith("MMM", part.end())
                    && part.group().matches(" '?\\p{L}++'?")) {
                addMonthsAfter(text.get(0));
            }
            // Only a word that no space parts from the year is a part of it; "в" and "um" lead to the time.
            if (field == 'y'
                    && !text.isEmpty()
                    && Names.hasLetter(text.get(0))
                    && (!part.group().startsWith(" ") || text.get(0).endsWith("."))) {
                words.yearMark(text.get(0));
            }
        }
        if (pattern.indexOf('y') < pattern.indexOf('M')) {
            words.yearFirst();
        }
    }

    private void addJoint(String word) {
        if (Names.hasLetter(word) || word.equals("º")) {
            words.joint(CldrData.words(word));
        }
    }

    /** Hebrew joins its "in" to the month's name. */
    private void addMonthsAfter(String prefix) {
        months(DateFormatSymbols.getInstance(locale.setKeywordValue("calendar", "gregorian")))
                .forEach((month, name) -> words.month(prefix + name, month, CalendarSystem.COMMON_ERA));
    }
}
