package dev.okele.core.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Lists;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Figures in running text that state no value. */
class OpenValuesTest {
    @Test
    void aPlusMakesABoundUnlessANumberFollows() {
        assertEquals(
                List.of("2", "3"),
                Lists.transform(
                        ValueParser.plain().quantities("4,000+ boats on 2+ 3 lakes"),
                        found -> found.value().lexical()));
    }

    @Test
    void aDateThatWasNeverSetIsNone() {
        assertEquals(
                List.of("1887-05-25"),
                Lists.transform(
                        ValueParser.plain().dates("drained 0000-00-00, surveyed 1887-05-25"),
                        found -> found.value().lexical()));
    }
}
