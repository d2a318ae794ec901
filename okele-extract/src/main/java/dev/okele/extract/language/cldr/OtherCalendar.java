package dev.okele.extract.language.cldr;

import com.ibm.icu.util.Calendar;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.okele.core.value.CalendarSystem;
import dev.okele.core.value.DateValue;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.Optional;

/**
 * One era of one of ICU's calendars.
 *
 * @param hasGregorianMonths whether it only counts the years differently
 */
record OtherCalendar(ULocale locale, int era, boolean hasGregorianMonths) implements CalendarSystem {
    /** Any recent day would do; a fixed one keeps results apart from the clock. */
    private static final LocalDate RECENT = LocalDate.of(2020, 7, 1);

    static OtherCalendar inPresentEra(ULocale locale, boolean hasGregorianMonths) {
        return new OtherCalendar(locale, recent(locale).get(Calendar.ERA), hasGregorianMonths);
    }

    private static Calendar recent(ULocale locale) {
        Calendar calendar = Calendar.getInstance(TimeZone.GMT_ZONE, locale);
        calendar.clear();
        calendar.set(Calendar.JULIAN_DAY, (int) RECENT.getLong(JulianFields.JULIAN_DAY));
        return calendar;
    }

    OtherCalendar inEra(int other) {
        return new OtherCalendar(locale, other, hasGregorianMonths);
    }

    /** Where both are in use, a year is of the calendar whose present year is nearer, and never a century ahead. */
    CalendarSystem orGregorian() {
        int present = recent(locale).get(Calendar.YEAR);
        return (year, month, day) -> (year > RECENT.getYear() + 100
                                || Math.abs(year - present) < Math.abs(year - RECENT.getYear())
                        ? this
                        : COMMON_ERA)
                .toIso(year, month, day);
    }

    @Override
    public Optional<DateValue> toIso(int year, int month, int day) {
        if (day == 0 && !hasGregorianMonths) {
            return Optional.empty();
        }
        Calendar calendar = Calendar.getInstance(TimeZone.GMT_ZONE, locale);
        calendar.clear();
        calendar.set(Calendar.ERA, era);
        calendar.set(year, hasGregorianMonths ? Calendar.DECEMBER : month - 1, hasGregorianMonths ? 31 : day);
        LocalDate iso = RECENT.with(JulianFields.JULIAN_DAY, calendar.get(Calendar.JULIAN_DAY));
        if (hasGregorianMonths) {
            return DateValue.ifExists(iso.getYear(), month, day);
        }
        // ICU takes the 31st of a short month for the 1st of the next.
        return calendar.get(Calendar.DAY_OF_MONTH) == day && calendar.get(Calendar.MONTH) == month - 1
                ? DateValue.ifExists(iso.getYear(), iso.getMonthValue(), iso.getDayOfMonth())
                : Optional.empty();
    }
}
