package dev.okele.graph.rdf;

import com.google.common.base.CharMatcher;
import com.google.common.net.PercentEscaper;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Sites;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes facts about Wikidata's items as QuickStatements commands (version 1), with their pages as references. A fact
 * that no command would state exactly is {@linkplain #withheld withheld}. No command removes or creates anything.
 */
public final class QuickStatements implements FactWriter {
    private static final int MAX_REFERENCES = 3;
    private static final int LONGEST_TEXT = 1500;
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    /** The format has no escapes: these would end a value, a field or a command, or start an edit summary. */
    private static final Pattern SYNTAX = Pattern.compile("[\"“”|\\p{Cc}\\p{Zl}\\p{Zp}]|(?<=/)\\*|\\*(?=/)");

    private static final PercentEscaper ESCAPER = new PercentEscaper("", false);

    /** A fact for a person to look at, and why. */
    public record Withheld(String subjectLabel, Fact fact, String reason) {}

    private final Writer out;
    private final Optional<KnowledgeBase> kb;
    private final List<Withheld> withheld = new ArrayList<>();

    /** A writer of new statements. A number or a date that its entity already has is withheld. */
    public QuickStatements(OutputStream out) {
        this(out, Optional.empty());
    }

    /** A writer that also adds references to the statements of a copy of Wikidata, by repeating their values as they are stored. */
    public QuickStatements(OutputStream out, KnowledgeBase kb) {
        this(
                out,
                Optional.of(KnowledgeBaseView.base(kb))
                        .map(base -> base instanceof RdfKnowledgeBase file ? file.content() : base));
    }

    private QuickStatements(OutputStream out, Optional<KnowledgeBase> kb) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.kb = kb;
    }

    @Override
    public void write(Enrichment enrichment) {
        for (Fact fact : enrichment.facts()) {
            // The tool makes a second statement unless the value is the stored one to the letter.
            boolean exists = enrichment.entity().values(fact.property().id()).contains(fact.value());
            Optional<String> repeated = exists ? stored(fact) : Optional.empty();
            Optional<String> obstacle = repeated.isPresent() && !(fact.value() instanceof TextValue)
                    ? Optional.empty()
                    : obstacle(fact)
                            .or(() -> Optional.of("the stored form of the value is unknown"
                                            + (kb.isEmpty() ? "; give the writer the knowledge base" : ""))
                                    .filter(unused -> exists && repeated.isEmpty()));
            if (obstacle.isPresent()) {
                withheld.add(new Withheld(enrichment.entity().label(), fact, obstacle.get()));
            } else {
                write(fact, repeated.orElseGet(() -> value(fact)));
            }
        }
    }

    private Optional<String> stored(Fact fact) {
        if (kb.orElse(null) instanceof SparqlKnowledgeBase store) {
            return store.asStored(fact);
        }
        return fact.value() instanceof Quantity
                        || fact.value() instanceof DateValue
                        || obstacle(fact).isPresent()
                ? Optional.empty()
                : Optional.of(value(fact));
    }

    /** Each reference gets a line of its own, since the classic tool merges those of one line. */
    private void write(Fact fact, String value) {
        String statement = String.join(
                "\t",
                WikidataVocabulary.item(fact.subject()).orElseThrow(),
                WikidataVocabulary.property(fact.property().id()).orElseThrow(),
                value);
        List<String> references = references(fact);
        try {
            for (String reference : references.isEmpty() ? List.of("") : references) {
                out.write(statement + reference + "\n");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }

    /** The facts so far that were not written. */
    public List<Withheld> withheld() {
        return List.copyOf(withheld);
    }

    private static Optional<String> obstacle(Fact fact) {
        Property property = fact.property();
        Value value = fact.value();
        if (WikidataVocabulary.item(fact.subject()).isEmpty()
                || WikidataVocabulary.property(property.id()).isEmpty()) {
            return Optional.of("the subject or the property is not Wikidata's");
        }
        if (value.kind() != property.kind()
                || (value instanceof EntityValue
                        && WikidataVocabulary.item(value.lexical()).isEmpty())) {
            return Optional.of(
                    property.kind() == Value.Kind.ENTITY
                            ? "the value is linked to no item"
                            : "the value is not of the property's type");
        }
        if (value instanceof Quantity number
                && (!number.unit().equals(property.unit())
                        || number.unit().isNone()
                                != WikidataVocabulary.item(property.datatype()).isEmpty())) {
            return Optional.of("the item of the unit is unknown");
        }
        if (value instanceof DateValue date
                && (date.year() < 1
                        || (date.year() < FIRST_GREGORIAN_YEAR && date.precision() != DateValue.Precision.YEAR))) {
            return Optional.of("the date's calendar is uncertain");
        }
        if (value instanceof TextValue text) {
            if (SYNTAX.matcher(text.text()).find() || text.text().length() > LONGEST_TEXT) {
                return Optional.of("QuickStatements cannot hold this text");
            }
            if (property.datatype().equals(Datatypes.LANG_STRING)
                    && !text.language().matches("[a-zA-Z]+(?:-[a-zA-Z]+)*")) {
                return Optional.of("the text's language is unknown");
            }
        }
        return Optional.empty();
    }

    private static String value(Fact fact) {
        Value value = fact.value();
        return switch (value.kind()) {
            case ENTITY -> WikidataVocabulary.item(value.lexical()).orElseThrow();
            case QUANTITY ->
                value.lexical()
                        + WikidataVocabulary.item(fact.property().datatype())
                                .map(unit -> "U" + unit.substring(1))
                                .orElse("");
            case DATE -> time((DateValue) value);
            case TEXT ->
                (fact.property().datatype().equals(Datatypes.LANG_STRING)
                                ? ((TextValue) value).language().toLowerCase(Locale.ROOT) + ":"
                                : "")
                        // As Wikibase will store it, so that the next line finds the statement.
                        + '"'
                        + Normalizer.normalize(CharMatcher.whitespace().trimFrom(value.lexical()), Normalizer.Form.NFC)
                        + '"';
        };
    }

    private static String time(DateValue date) {
        int precision = switch (date.precision()) {
            case YEAR -> 9;
            case MONTH -> 10;
            case DAY -> 11;
        };
        return String.format(
                Locale.ROOT, "+%04d-%02d-%02dT00:00:00Z/%d", date.year(), date.month(), date.day(), precision);
    }

    /** One for each of the most reliable sites. Wikipedia is no source to Wikidata, only a place that values are imported from. */
    private static List<String> references(Fact fact) {
        List<String> references = new ArrayList<>();
        Set<String> sites = new HashSet<>();
        for (Evidence evidence : fact.fullEvidence()) {
            String site = Sites.of(evidence.url());
            if (PageLinks.isWeb(evidence.url())
                    && !site.equals("wikidata.org")
                    && sites.size() < MAX_REFERENCES
                    && sites.add(site)) {
                StringBuilder reference = new StringBuilder("\t")
                        .append(site.endsWith(".wikipedia.org") ? "S4656" : "S854")
                        .append("\t\"")
                        .append(SYNTAX.matcher(evidence.address()).replaceAll(bad -> ESCAPER.escape(bad.group())))
                        .append('"');
                evidence.retrieved()
                        .map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC))
                        .ifPresent(day -> reference
                                .append("\tS813\t")
                                .append(time(new DateValue(day.getYear(), day.getMonthValue(), day.getDayOfMonth()))));
                references.add(reference.toString());
            }
        }
        return references;
    }
}
