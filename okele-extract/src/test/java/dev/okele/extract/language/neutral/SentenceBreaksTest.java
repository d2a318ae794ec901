package dev.okele.extract.language.neutral;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.language.Languages;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SentenceBreaksTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sie wurde am 19. März 1914 gebaut. |Sie mahlt noch.",
                "Am 3. Okt. 1990 stand sie still.",
                "Ihre Nummer ist 26. |Maike mahlt dort.",
                "Sie steht seit 1914. |März war kalt."
            })
    void theStopOfAnOrdinalDayEndsNoSentence(String marked) {
        String line = marked.replace("|", "");

        assertEquals(
                marked.contains("|") ? List.of(marked.indexOf('|'), line.length()) : List.of(line.length()),
                Languages.of("de").sentenceEnds(line));
    }
}
