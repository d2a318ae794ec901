package dev.okele.core.value;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Range;
import java.time.DayOfWeek;
import java.util.List;

/** The words that one language writes dates with. Immutable once its {@link Notation} is made. */
public final class DateWords {
    private static final String MONTHS =
            "january february march april may june july august september october november december";

    /** What a word means in a date. */
    sealed interface Meaning {}

    record Month(int number, CalendarSystem calendar) implements Meaning {}

    record Era(CalendarSystem calendar) implements Meaning {}

    /** The words that say nothing beyond the numbers. */
    enum Filler implements Meaning {
        /** Between the parts of a date, or before its time: "of", "at". */
        JOINT,
        /** Marks its number as a year, as 年 does. */
        YEAR,
        /** The name of the first year of an era. */
        FIRST_YEAR,
        /** The name of a day of the week. */
        WEEKDAY
    }

    final Lexicon<Meaning> words = new Lexicon<>();
    final ListMultimap<DayOfWeek, String> weekdays = ArrayListMultimap.create();
    CalendarSystem usual = CalendarSystem.COMMON_ERA;
    boolean usualHasOwnMonths;
    Range<Integer> doubtfulYears = Range.closedOpen(0, 0);
    boolean isYearFirst;
    boolean hasUnlistedJoints;

    /** Adds a month. Of several meanings of any spelling, the one added first counts. */
    public void month(String spelling, int number, CalendarSystem calendar) {
        words.addWord(spelling, new Month(number, calendar));
    }

    public void era(String spelling, CalendarSystem calendar) {
        words.addSymbol(spelling, new Era(calendar));
    }

    /** Adds a word that stands between the parts of a date, after a day's number, or beside a time of day. */
    public void joint(String spelling) {
        words.addWord(spelling, Filler.JOINT);
    }

    /** Adds a word that follows the number of a year. */
    public void yearMark(String spelling) {
        words.addWord(spelling, Filler.YEAR);
    }

    /** Adds a word for the year 1 of an era. */
    public void firstYear(String spelling) {
        words.addWord(spelling, Filler.FIRST_YEAR);
    }

    public void weekday(String spelling, DayOfWeek day) {
        weekdays.put(day, Names.key(spelling));
        words.addWord(spelling, Filler.WEEKDAY);
    }

    /** Sets the calendar of dates that name no era and no month of another. */
    public void usualCalendar(CalendarSystem calendar, boolean hasOwnMonths) {
        usual = calendar;
        usualHasOwnMonths = hasOwnMonths;
    }

    /** Sets the years in which a date in numbers alone may as well be of another calendar. */
    public void doubtfulYears(int first, int last) {
        doubtfulYears = Range.closed(first, last);
    }

    /** Says that the language writes a month after its year. */
    public void yearFirst() {
        isYearFirst = true;
    }

    /** Adds English, whose words stand on pages in every language. */
    DateWords withEnglish() {
        List<String> months = Splitter.on(' ').splitToList(MONTHS);
        for (int month = 1; month <= months.size(); month++) {
            month(months.get(month - 1), month, CalendarSystem.COMMON_ERA);
            month(months.get(month - 1).substring(0, 3), month, CalendarSystem.COMMON_ERA);
        }
        month("sept", 9, CalendarSystem.COMMON_ERA);
        List.of("B.C.", "B.C.E.", "bc").forEach(word -> era(word, CalendarSystem.BEFORE_COMMON_ERA));
        List.of("A.D.", "C.E.").forEach(word -> era(word, CalendarSystem.COMMON_ERA));
        Splitter.on(' ')
                .split("st nd rd th of at on in a.m. p.m. noon midnight utc gmt")
                .forEach(this::joint);
        for (DayOfWeek day : DayOfWeek.values()) {
            weekday(day.name(), day);
        }
        return this;
    }
}
