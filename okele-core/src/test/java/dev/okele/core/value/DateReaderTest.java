package dev.okele.core.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateReaderTest {
    private static String found(DateReader reader, String text) {
        return reader.findAll(text).stream()
                .map(mention -> mention.value().lexical())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4 October 1966 (from the UK)       | 1966-10-04
            26th of Oct. 1919 (aged 71–72)     | 1919-10-26
            February 25, 1907                  | 1907-02-25
            May 1979                           | 1979-05
            1979-05-25T10:00:00Z               | 1979-05-25
            25/05/1979                         | 1979-05-25
            5/25/1979                          | 1979-05-25
            1.2.1979                           | 1979-02-01
            c. 1847                            | 1847
            44 BC                              | -0043
            1847–1919                          | 1847 1919
            1,847 people                       | ''
            01/02/2024                         | ''
            """)
    void keepsThePrecisionThatIsWritten(String text, String expected) {
        assertEquals(expected, found(DateReader.ENGLISH, text));
    }

    @Test
    void otherDatesSettleTheOrder() {
        DateReader.Order order = DateReader.orderOf(List.of("01/02/2024", "02/28/2024"));
        assertEquals("2024-01-02", found(DateReader.ENGLISH.withOrder(order), "01/02/2024"));
    }

    @Property(seed = "4")
    void isoFormsRoundTrip(
            @ForAll @IntRange(min = -3000, max = 3000) int year,
            @ForAll @IntRange(max = 12) int month,
            @ForAll @IntRange(max = 28) int day) {
        DateValue date = new DateValue(year, month, month == 0 ? 0 : day);
        assertEquals(date, Value.date(date.lexical()));
    }
}
