package dev.okele.core.value;

import java.util.Optional;

/** A calendar, or an era of one, whose dates can be turned into ISO's. */
@FunctionalInterface
public interface CalendarSystem {
    /** The Gregorian calendar of the common era. */
    CalendarSystem COMMON_ERA = DateValue::ifExists;

    /** Years that are counted back from it. */
    CalendarSystem BEFORE_COMMON_ERA = (year, month, day) -> DateValue.ifExists(1 - year, month, day);

    /** Empty if there is no such date, or it lies in two of ISO's years or months. A month or day of 0 is unknown. */
    Optional<DateValue> toIso(int year, int month, int day);
}
