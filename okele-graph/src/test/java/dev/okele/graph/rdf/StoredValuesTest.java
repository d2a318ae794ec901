package dev.okele.graph.rdf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reference repeats the stored value. The hashes of the first day and the first three amounts are Wikidata's own. */
class StoredValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1952-03-11 | 11 | 426df9023763f08b066f4478480f44cd | +1952-03-11T00:00:00Z/11
            1758-01-01 | 9 | f251a9a7b5a83918ae84531e364cbaab | +1758-00-00T00:00:00Z/9
            1758-01-01 | 9 | ff4843c5c45d977a69ff9adff371bffc | +1758-01-01T00:00:00Z/9
            1758-05-01 | 10 | 2a594095b545dca7d4cb8d3e750d01af | +1758-05-00T00:00:00Z/10
            1402-01-01 | 9 | 134e8ef9ebf317966579c23e1713b0ed | +1402-00-00T00:00:00Z/9/J
            1582-10-14 | 11 | 8a2ee5d6f87e1f024a0e571b9c99d361 | +1582-10-04T00:00:00Z/11/J
            1700-01-04 | 11 | 643d55ed5ab00bfb0fbc67643a90b246 | +1699-12-25T00:00:00Z/11/J
            1758-01-01 | 9 | 00000000000000000000000000000000 | ''
            """)
    void aDateKeepsItsPaddingAndCalendar(String inRdf, int precision, String hash, String stored) throws IOException {
        assertEquals(
                stored,
                repeated(
                        "Time",
                        "'" + inRdf + "T00:00:00Z'^^xsd:dateTime",
                        hash,
                        "wikibase:timePrecision " + precision));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3.0 | Q199 | '' | '' | 26735f5641071ce58303f506fe005a54 | 3
            229 | Q174789 | '' | '' | c2a949c9af32533b2e84ae206053067e | 229U174789
            5139.0 | Q42289 | 5138.0 | 5140.0 | 9a5dd00f2ea19c651b6c65ea6bcce120 | 5139~1U42289
            31.5   | Q11573  | 31.45  | 31.55  | f2bcc6e4a713e2430fbb53116e3ad85b | 31.5~0.05U11573
            31.5   | Q11573  | 31     | 32     | fec908dabc33178526d0449181dacc39 | 31.5[31,32]U11573
            31     | Q11573  | 30     | 34     | b388509c6b44904bff6e42523bf1eef0 | 31[30,34]U11573
            0.0000002 | Q11573 | ''   | ''     | 386fcb61ad5dd6a8d06715795f414650 | ''
            -31.5 | Q11573 | '' | '' | 49352ec200f5eea6badbedb7ea908e9d | -31.50U11573
            31.5 | Q11573 | '' | '' | 00000000000000000000000000000000 | ''
            """)
    void anAmountKeepsItsDigitsUnitAndBounds(
            String amount, String unit, String lower, String upper, String hash, String stored) throws IOException {
        String bounds = lower.isEmpty()
                ? ""
                : " ; wikibase:quantityLowerBound " + lower + " ; wikibase:quantityUpperBound " + upper;
        assertEquals(
                stored,
                repeated(
                        "Quantity",
                        "'" + amount + "'^^xsd:decimal",
                        hash,
                        "wikibase:quantityUnit wd:" + unit + bounds));
    }

    /** The value in the command for the item's one statement; empty if it is withheld, as it is without the knowledge base. */
    private static String repeated(String type, String value, String hash, String ofValue) throws IOException {
        String node = "<http://www.wikidata.org/value/" + hash + ">";
        WikibaseRdf rdf = new WikibaseRdf()
                .property("P7", "measure", type)
                .item("Q1", "'Arrow Light'@en", "Q10", 2)
                .statement("Q1", "P7", "Normal", "ps:P7 " + value + " ; psv:P7 " + node)
                .raw(node + " " + ofValue);
        KnowledgeBase kb =
                SparqlKnowledgeBase.builder(Stores.inMemory(rdf.toString())).open();
        Entity item = kb.entity("Q1");
        Property property = Training.of(kb).schema().property("P7");
        Enrichment reference = Enrichment.of(
                item,
                List.of(new Fact(item.id(), property, item.values(property.id()).get(0), 1, List.of())));

        QuickStatements blind = new QuickStatements(OutputStream.nullOutputStream());
        blind.write(reference);
        assertTrue(blind.withheld()
                .get(0)
                .reason()
                .matches(".*(give the writer the knowledge base|calendar is uncertain)"));

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        QuickStatements writer = new QuickStatements(out, kb);
        writer.write(reference);
        writer.finish();
        assertEquals(out.size() == 0, writer.withheld().size() == 1);
        return out.toString(StandardCharsets.UTF_8).replace("Q1\tP7\t", "").strip();
    }
}
