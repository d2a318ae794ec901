package dev.okele.llm;

import com.google.common.base.CharMatcher;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.extract.field.Column;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.PropertyProfile;
import dev.okele.extract.text.AbsentReader;
import dev.okele.extract.text.Attribution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a model's quotations into claims. A quotation only shows where to look: the value is the page's, as the library reads it. */
final class Quotations {
    private static final Key KEY = new Key.Phrase("quotation");

    private final Chat chat;
    private final KnowledgeBase kb;
    private final Function<String, PropertyProfile> profiles;

    Quotations(Chat chat, Training training) {
        this.chat = chat;
        kb = training.kb();
        profiles = PropertyProfile.allOf(training);
    }

    /**
     * Fully confident claims. An answer that gives none is counted as dropped.
     *
     * @param found what the other extractors have read
     */
    List<Claim> read(Entity entity, SitePassages passages, List<Claim> found) throws NoAnswerException {
        List<List<Claim>> readings = passages.question(entity).ask(chat).stream()
                .map(quotation -> read(
                        entity,
                        quotation.text(),
                        passages.sentences().get(quotation.passage()),
                        passages.properties().get(quotation.property())))
                .toList();
        List<Claim> rivals = Stream.concat(
                        found.stream().filter(claim -> claim.confidence() > 0.5),
                        readings.stream().flatMap(List::stream))
                .toList();
        List<Claim> claims = new ArrayList<>();
        for (List<Claim> reading : readings) {
            List<Claim> own = reading.stream()
                    .filter(claim -> rivals.stream().noneMatch(rival -> takesNumberOf(claim, rival)))
                    .toList();
            if (own.isEmpty()) {
                chat.meter().noteDropped();
            }
            claims.addAll(own);
        }
        return claims.stream().distinct().toList();
    }

    /** One name or date may have two roles, but a number measures one thing. */
    private static boolean takesNumberOf(Claim claim, Claim other) {
        if (!(claim.value() instanceof Quantity && other.value() instanceof Quantity)
                || claim.property().equals(other.property())) {
            return false;
        }
        Evidence own = claim.evidence().orElseThrow();
        return other.evidence()
                .filter(evidence -> evidence.url().equals(own.url()))
                .flatMap(Evidence::span)
                .filter(span -> QuotedFigures.overlap(span, own.span().orElse(Span.NONE)))
                .isPresent();
    }

    private List<Claim> read(Entity entity, String quotation, SitePassages.Sentence sentence, Property property) {
        Page page = sentence.page();
        PageContent content = page.content();
        String text = sentence.text();
        int offset = sentence.span().start();
        List<Span> places = content.occurrences(CharMatcher.whitespace().collapseFrom(quotation, ' '), sentence.span())
                .map(span -> new Span(span.start() - offset, span.end() - offset))
                .toList();
        QuotedFigures<Quantity> numbers = QuotedFigures.numbers(text, content.values());
        // "5 m" is also in "2.5 m". Where it stands whole too, that is what was quoted.
        List<Span> uncut =
                places.stream().filter(place -> !cuts(place, numbers)).toList();
        Attribution attribution = new Attribution(page, entity, kb);
        List<Span> values = (uncut.isEmpty() ? places : uncut)
                .stream()
                        .flatMap(place -> value(place, numbers, property).stream())
                        .map(span -> new Span(offset + span.start(), offset + span.end()))
                        .filter(span -> !attribution.isDeniedOrForeign(span.start())
                                && !attribution.isDeniedOrForeign(span.end() - 1))
                        .toList();
        if (values.stream().map(content::text).distinct().count() != 1) {
            return List.of();
        }
        Span span = values.get(0);
        boolean mayBeDeclined = new QuotedName(
                        text, new Span(span.start() - offset, span.end() - offset), content.language())
                .mayBeDeclined();
        return claims(entity, property, page, span).stream()
                .filter(claim -> entity.names().stream()
                        .noneMatch(name ->
                                Names.key(name).equals(Names.key(claim.value().label()))))
                .flatMap(claim ->
                        mayBeDeclined ? inOwnForm(claim, property, content.language()).stream() : Stream.of(claim))
                .toList();
    }

    private static boolean cuts(Span quoted, QuotedFigures<?> figures) {
        return figures.touchedBy(quoted).stream().anyMatch(mention -> !quoted.contains(QuotedFigures.spanOf(mention)));
    }

    private static Optional<Span> value(Span quoted, QuotedFigures<Quantity> numbers, Property property) {
        QuotedFigures<DateValue> dates = QuotedFigures.dates(numbers.text(), numbers.parser());
        return switch (property.kind()) {
            case QUANTITY -> numbers.at(quoted).flatMap(number -> number(quoted, number, numbers, property));
            case DATE -> dates.at(quoted).flatMap(dates::whole);
            case ENTITY, TEXT -> {
                // A column without examples takes text, also where that is a figure.
                if (isWithin(quoted, dates)) {
                    yield dates.at(quoted).flatMap(dates::whole);
                }
                if (isWithin(quoted, numbers)) {
                    yield numbers.at(quoted).flatMap(numbers::whole);
                }
                yield Optional.of(quoted)
                        .filter(span -> !cuts(span, numbers)
                                && numbers.touchedBy(span).stream()
                                        .allMatch(
                                                number -> numbers.whole(number).isPresent())
                                && new QuotedName(
                                                numbers.text(),
                                                span,
                                                numbers.parser().language())
                                        .isWhole());
            }
        };
    }

    private static boolean isWithin(Span quoted, QuotedFigures<?> figures) {
        return figures.at(quoted)
                .filter(mention -> QuotedFigures.spanOf(mention).contains(quoted))
                .isPresent();
    }

    /** In prose, what follows a bare number may be a unit or a scale that is not known, so the parser gets all that was quoted of it. */
    private static Optional<Span> number(
            Span quoted, Mention<Quantity> number, QuotedFigures<Quantity> numbers, Property property) {
        if (!number.value().unit().isNone()) {
            return numbers.whole(number);
        }
        return numbers.whole(number)
                .filter(unused -> property.unit().isNone())
                .map(span -> new Span(span.start(), Math.max(span.end(), quoted.end())));
    }

    /** Where a name may be declined, only the knowledge base can tell its own form. */
    private Optional<Claim> inOwnForm(Claim claim, Property property, Language language) {
        String name = claim.value().label();
        if (!Names.hasLetter(name)
                || Characters.hasDigit(name)
                || !(claim.value() instanceof EntityValue || claim.value() instanceof TextValue)) {
            return Optional.of(claim);
        }
        return property.kind() == Value.Kind.ENTITY
                ? new Linker(kb).in(language).linkDeclined(property, name).map(claim::withValue)
                : Optional.of(claim)
                        .filter(unused -> profiles.apply(property.id()).isKnownName(name));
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
