package dev.okele.graph.gnn;

import com.google.common.hash.Hashing;
import dev.okele.core.kb.Entity;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Feature hashing: turns types, names and facts into terms, which are hashes that also encode their {@link SimilarityAspect}. */
final class TermHasher {
    private static final int ASPECT_BITS = 3;
    private static final int MAX_VALUES = 50;
    private static final int MAX_WORDS = 8;
    private static final int MAX_DIGITS = 3;

    private TermHasher() {}

    static SimilarityAspect aspect(long term) {
        return SimilarityAspect.ALL.get((int) (term & ((1 << ASPECT_BITS) - 1)));
    }

    static long[] ofTypes(Entity entity) {
        return entity.types().stream()
                .mapToLong(type -> term(SimilarityAspect.TYPE, 0, type))
                .toArray();
    }

    static long[] ofName(Entity entity) {
        return words(entity.label())
                .mapToLong(word -> term(SimilarityAspect.NAME, 0, word))
                .toArray();
    }

    static long[] ofFact(String property, List<Value> values) {
        LongStream.Builder terms = LongStream.builder();
        long own = term(SimilarityAspect.PROPERTY, 0, property);
        terms.add(own);
        terms.add(term(SimilarityAspect.TRAIT, own, "count " + Integer.highestOneBit(values.size())));
        values.stream()
                .sorted(Comparator.comparing(Value::lexical))
                .limit(MAX_VALUES)
                .forEach(value -> {
                    terms.add(term(SimilarityAspect.VALUE, 0, value.lexical()));
                    traits(value).forEach(trait -> terms.add(term(SimilarityAspect.TRAIT, own, trait)));
                });
        return terms.build().toArray();
    }

    private static Stream<String> traits(Value value) {
        if (value instanceof DateValue date) {
            return Stream.of(
                    "century " + Math.floorDiv(date.year(), 100),
                    "decade " + Math.floorDiv(date.year(), 10),
                    date.precision().name());
        }
        if (value instanceof Quantity number) {
            // Leading digits suit every scale: 1994 is in the thousands, the 1900s and the 1990s.
            BigDecimal amount = number.amount();
            return Stream.concat(
                    Stream.of("magnitude " + amount.signum() + " " + (amount.precision() - amount.scale())),
                    IntStream.rangeClosed(1, MAX_DIGITS)
                            .mapToObj(digits -> digits + " digits "
                                    + amount.round(new MathContext(digits, RoundingMode.DOWN))
                                            .stripTrailingZeros()));
        }
        if (value instanceof TextValue text) {
            return Stream.concat(Stream.of("shape " + shape(text.text())), words(text.text()));
        }
        return Stream.of(value.lexical());
    }

    /** The start of the text's pattern of letters, digits and marks: "9-9-9-a" for an ISBN that ends in X. */
    private static String shape(String text) {
        StringBuilder shape = new StringBuilder();
        for (int i = 0; i < text.length() && shape.length() < MAX_WORDS; i++) {
            char c = text.charAt(i);
            char kind = Character.isDigit(c) ? '9' : Character.isLetter(c) ? 'a' : c;
            if (shape.isEmpty() || shape.charAt(shape.length() - 1) != kind) {
                shape.append(kind);
            }
        }
        return shape.toString();
    }

    private static Stream<String> words(String text) {
        return Names.words(text).stream().limit(MAX_WORDS);
    }

    private static long term(SimilarityAspect aspect, long context, String text) {
        long hash = Hashing.farmHashFingerprint64()
                .hashString(text, StandardCharsets.UTF_8)
                .asLong();
        return (hash + 31 * context) << ASPECT_BITS | SimilarityAspect.ALL.indexOf(aspect);
    }
}
