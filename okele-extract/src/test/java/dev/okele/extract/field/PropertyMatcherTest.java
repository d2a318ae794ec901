package dev.okele.extract.field;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Languages;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertyMatcherTest {
    private static Property property(String name, Value.Kind kind) {
        return new Property(
                "P1", List.of(name), kind, Set.of(), List.of(), "", Unit.NONE, "", Cardinality.ONE, 1, Set.of());
    }

    @ParameterizedTest
    @CsvSource({
        "Height (m):, height, QUANTITY, EXACT",
        "birthDate, birth date, DATE, EXACT",
        "Birthplace, birth place, ENTITY, EXACT",
        "Date of birth, birth date, DATE, STEM",
        "Directed by, director, ENTITY, STEM",
        "Released, release date, DATE, STEM",
        "Countries, country, ENTITY, STEM",
        "Pop., population total, QUANTITY, STEM",
        "Altitude, elevation, QUANTITY, SYNONYM",
        "Authors, writer, ENTITY, SYNONYM",
        "Written by, writer, ENTITY, SYNONYM",
        "Born, birth date, DATE, SYNONYM",
        "Died, death date, DATE, SYNONYM",
        "Urban population, population, QUANTITY, PART",
        "Year, release date, DATE, PART",
        "County, country, ENTITY, NONE",
        "Died, birth date, DATE, NONE",
        "Death date, birth date, DATE, NONE",
        "Width, height, QUANTITY, NONE",
        "'#', height, QUANTITY, NONE"
    })
    void saysHowALabelNamesAProperty(String label, String name, Value.Kind kind, PropertyMatcher.Fit fit) {
        assertEquals(fit, PropertyMatcher.of(Languages.of("en")).fit(label, property(name, kind)));
    }

    @Test
    void aWordFormBeatsASynonym() {
        Property height = property("height", Value.Kind.QUANTITY);
        List<Property> both = List.of(property("altitude", Value.Kind.QUANTITY), height);
        assertEquals(
                List.of(new PropertyMatcher.Match(height, PropertyMatcher.Fit.STEM)),
                PropertyMatcher.of(Languages.of("en")).best("Heights", both));
        assertEquals(List.of(), PropertyMatcher.of(Languages.of("en")).best("Colour", both));
    }
}
