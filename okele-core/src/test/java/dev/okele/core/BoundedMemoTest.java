package dev.okele.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundedMemoTest {
    @Test
    void remembersUntilItIsFull() {
        List<String> asked = new ArrayList<>();
        BoundedMemo<String, Integer> lengths = new BoundedMemo<>(5, (word, length) -> length, word -> {
            asked.add(word);
            return word.length();
        });

        assertEquals(
                List.of(3, 2, 3, 4, 3, 3),
                Stream.of("orm", "ek", "orm", "velm", "orm", "orm")
                        .map(lengths::get)
                        .toList());
        assertEquals(List.of("orm", "ek", "velm", "orm"), asked);
    }
}
