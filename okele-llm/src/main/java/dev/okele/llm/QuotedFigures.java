package dev.okele.llm;

import dev.okele.core.language.WordList;
import dev.okele.core.page.Span;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Parse;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.ValueParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The numbers or dates of a sentence, bounds included, so that no quotation can cut off a bound, a scale or a digit. */
record QuotedFigures<T>(String text, ValueParser parser, List<Mention<T>> mentions, List<Parse<T>> parses) {
    static QuotedFigures<Quantity> numbers(String text, ValueParser parser) {
        return new QuotedFigures<>(
                text,
                parser,
                parser.quantityReader().findAll(text),
                parser.parseQuantities(text, ValueParser.Pick.FIRST));
    }

    static QuotedFigures<DateValue> dates(String text, ValueParser parser) {
        return new QuotedFigures<>(
                text, parser, parser.dateReader().findAll(text), parser.parseDates(text, ValueParser.Pick.FIRST));
    }

    static Span spanOf(Mention<?> mention) {
        return new Span(mention.start(), mention.end());
    }

    static boolean overlap(Span one, Span other) {
        return one.start() < other.end() && other.start() < one.end();
    }

    List<Mention<T>> touchedBy(Span quoted) {
        return mentions.stream()
                .filter(mention -> overlap(spanOf(mention), quoted))
                .toList();
    }

    /** The only one that a quotation touches. */
    Optional<Mention<T>> at(Span quoted) {
        List<Mention<T>> touched = touchedBy(quoted);
        return touched.size() == 1 ? Optional.of(touched.get(0)) : Optional.empty();
    }

    /** With any word of approximation; empty for a bound or an end of a range. */
    Optional<Span> whole(Mention<T> mention) {
        List<Parse<T>> around = parses.stream()
                .filter(parse -> overlap(new Span(parse.start(), parse.end()), spanOf(mention)))
                .toList();
        return parser.isBound(text, mention)
                        || followsBound(mention)
                        || around.stream().anyMatch(parse -> parse.has(Leftover.Place.RANGE))
                ? Optional.empty()
                : Optional.of(new Span(
                        around.stream().mapToInt(Parse::start).reduce(mention.start(), Math::min), mention.end()));
    }

    /** As in "between 25 m and 31 m". */
    private boolean followsBound(Mention<T> mention) {
        Set<String> conjunctions = parser.language().words(WordList.CONJUNCTIONS);
        return mentions.stream()
                .anyMatch(earlier -> earlier.end() <= mention.start()
                        && conjunctions.contains(
                                text.substring(earlier.end(), mention.start()).strip())
                        && parser.isBound(text, earlier));
    }
}
