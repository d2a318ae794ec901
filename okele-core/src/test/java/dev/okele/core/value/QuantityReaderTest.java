package dev.okele.core.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Locale;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantityReaderTest {
    private static String found(QuantityReader reader, String text) {
        return reader.findAll(text).stream()
                .map(mention -> mention.value().label())
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,234.5 km              | 1234.5 km
            1.234,5 km              | 1234.5 km
            1 234 567               | 1234567
            12,34,567               | 1234567
            3,5 kg                  | 3.5 kg
            −38.8 °C                | -38.8 °C
            935 oC                  | 935 °C
            357,022 sq km           | 357022 km²
            6.5 g cm-3              | 6.5 g/cm³
            2.5 million             | 2500000
            1.7×10⁻³ g/cm³          | 0.0017 g/cm³
            4 x 100 m               | 4; 100 m
            6 ft 7 in               | 79 in
            1 hr. 59 min.           | 119 min
            6'7"                    | 79 in
            150′                    | 150 ft
            1 h 30 min              | 90 min
            18 m (59 ft)            | 18 m; 59 ft
            won 5 in 1990           | 5; 1990
            Number-79               | 79
            H2O at .5 bar           | 0.5 bar
            10–20 m                 | 15 m
            """)
    void readsCommonSpellings(String text, String expected) {
        assertEquals(expected, found(QuantityReader.DECIMAL_POINT, text));
    }

    @Test
    void onlyAnAmbiguousSeparatorFollowsTheLocale() {
        assertEquals("1.234; 1234; 1234.5", found(QuantityReader.of(Locale.GERMAN), "1,234 und 1.234 und 1,234.5"));
        assertEquals("1234; 1.234", found(QuantityReader.of(Locale.ENGLISH), "1,234 or 1.234"));
    }

    @ParameterizedTest
    @CsvSource({"100 ft,m,30.48", "935 °C,K,1208.15", "212 °F,°C,100", "1.5 g/L,g/cm³,0.0015", "2 sq mi,ha,518"})
    void convertsWithoutRoundingNoise(String text, String unit, String expected) {
        Quantity read = QuantityReader.DECIMAL_POINT.read(text).orElseThrow();
        assertEquals(expected, read.to(Unit.of(unit)).orElseThrow().lexical());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            height (m)                         | m
            Total area in square kilometres.   | km²
            In grams per cubic centimetre.     | g/cm³
            Elevation in feet above sea level  | ft
            language(s)                        | none
            Finished in second place           | none
            """)
    void findsTheUnitThatADescriptionNames(String description, String symbol) {
        assertEquals(symbol, Unit.namedIn(description).map(Unit::symbol).orElse("none"));
    }

    @Property(seed = "3", tries = 2000)
    void mentionsAreOrderedAndInsideTheText(
            @ForAll
                    @NumericChars
                    @Chars({' ', '.', ',', '-', 'e', 'm', '\'', '"', '/', '²', 'x', '^'})
                    @StringLength(max = 30)
                    String text) {
        int end = 0;
        for (Mention<Quantity> mention : QuantityReader.DECIMAL_POINT.findAll(text)) {
            assertTrue(end <= mention.start() && mention.start() < mention.end() && mention.end() <= text.length());
            end = mention.end();
        }
    }
}
