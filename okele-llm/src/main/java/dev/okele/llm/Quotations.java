package dev.okele.llm;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Parse;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Column;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.PropertyProfile;
import dev.okele.extract.text.AbsentReader;
import dev.okele.extract.text.ProseSentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns a model's quotations into claims. A quotation only shows where to look: the value is the page's, as the library reads it. */
final class Quotations {
    private static final Key KEY = new Key.Phrase("quotation");
    private static final int MOST_WORDS_IN_NAME = 10;

    private final Chat chat;
    private final KnowledgeBase kb;
    private final Function<String, PropertyProfile> profiles;

    Quotations(Chat chat, Training training) {
        this.chat = chat;
        kb = training.kb();
        profiles = PropertyProfile.allOf(training);
    }

    /** Fully confident claims. An answer that gives none is counted as dropped. */
    List<Claim> read(Entity entity, SitePassages passages) throws NoAnswerException {
        List<Claim> claims = new ArrayList<>();
        for (PassageQuestion.Quotation quotation : passages.question(entity).ask(chat)) {
            SitePassages.Sentence sentence = passages.sentences().get(quotation.passage());
            Property property = passages.properties().get(quotation.property());
            List<Claim> read = locate(quotation.text(), sentence)
                    .flatMap(quoted -> value(quoted, sentence, property))
                    .filter(span -> !ProseSentences.isDeniedOrForeign(sentence.page(), span.start(), entity, kb))
                    .map(span -> claims(entity, property, sentence.page(), span))
                    .orElse(List.of());
            if (read.isEmpty()) {
                chat.meter().noteDropped();
            }
            claims.addAll(read);
        }
        return claims.stream().distinct().toList();
    }

    private static Optional<Span> locate(String quoted, SitePassages.Sentence sentence) {
        return sentence.page()
                .content()
                .occurrences(CharMatcher.whitespace().collapseFrom(quoted, ' '), sentence.span())
                .findFirst();
    }

    /** Numbers and dates are found in the whole sentence, so that no quotation can cut off a bound, a scale or a digit. */
    private static Optional<Span> value(Span quoted, SitePassages.Sentence sentence, Property property) {
        PageContent page = sentence.page().content();
        String text = sentence.text();
        ValueParser parser = page.values();
        Span inText = new Span(
                quoted.start() - sentence.span().start(),
                quoted.end() - sentence.span().start());
        Optional<Span> found = switch (property.kind()) {
            case QUANTITY ->
                only(parser.quantities(text), inText)
                        // In prose, what follows a bare number may be a unit that is not known.
                        .filter(number -> property.unit().isNone()
                                || !number.value().unit().isNone())
                        .flatMap(number -> whole(number, parser.parseQuantities(text, ValueParser.Pick.FIRST)));
            case DATE ->
                only(parser.dates(text), inText)
                        .flatMap(date -> whole(date, parser.parseDates(text, ValueParser.Pick.FIRST)));
            case ENTITY, TEXT -> Optional.of(inText).filter(span -> isWholeName(text, span, page.language()));
        };
        return found.map(span ->
                new Span(sentence.span().start() + span.start(), sentence.span().start() + span.end()));
    }

    private static <T> Optional<Mention<T>> only(List<Mention<T>> mentions, Span quoted) {
        List<Mention<T>> touched = mentions.stream()
                .filter(mention -> mention.start() < quoted.end() && quoted.start() < mention.end())
                .toList();
        return touched.size() == 1 ? Optional.of(touched.get(0)) : Optional.empty();
    }

    /** With any word of approximation; empty for an end of a range. */
    private static <T> Optional<Span> whole(Mention<T> mention, List<Parse<T>> parses) {
        List<Parse<T>> around = parses.stream()
                .filter(parse -> parse.start() < mention.end() && mention.start() < parse.end())
                .toList();
        return around.stream().anyMatch(parse -> parse.has(Leftover.Place.RANGE))
                ? Optional.empty()
                : Optional.of(new Span(
                        around.stream().mapToInt(Parse::start).reduce(mention.start(), Math::min), mention.end()));
    }

    /** Neither a clause nor a part of a longer name, as "Velm" is of "Upper Velm". A sentence's first word has its capital anyway. */
    private static boolean isWholeName(String text, Span span, Language language) {
        String name = text.substring(span.start(), span.end());
        if (Splitter.on(' ').splitToList(name).size() > MOST_WORDS_IN_NAME || span.length() >= text.length() - 1) {
            return false;
        }
        int before = text.lastIndexOf(' ', span.start() - 2) + 1;
        boolean followsName = before > 0
                && text.charAt(span.start() - 1) == ' '
                && Character.isUpperCase(text.charAt(before))
                && Character.isLetter(text.charAt(span.start() - 2));
        boolean precedesName = text.startsWith(" ", span.end())
                && span.end() + 1 < text.length()
                && Character.isUpperCase(text.charAt(span.end() + 1));
        boolean isHyphenated = text.startsWith("-", span.start() - 1);
        return !isHyphenated
                && !(Character.isUpperCase(name.charAt(0))
                        && !language.capitalisesNouns()
                        && (followsName || precedesName));
    }

    private List<Claim> claims(Entity entity, Property property, Page page, Span span) {
        List<Field> field =
                List.of(Field.shown(KEY, FieldLabel.NONE, page.content().text(span), span));
        return FieldMapping.byDefault(KEY, Column.of(field, page.content()), profiles.apply(property.id()), 1)
                .map(mapping -> mapping.claims(
                        entity, page, field, AbsentReader.NAME, "a language model's quotation: " + mapping.reading()))
                .orElse(List.of());
    }
}
