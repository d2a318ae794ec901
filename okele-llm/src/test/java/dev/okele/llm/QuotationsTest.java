package dev.okele.llm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.okele.Okele;
import dev.okele.core.Component;
import dev.okele.core.enrich.Fact;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.value.EntityValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value is what the library reads where a quotation stands. */
class QuotationsTest {
    @TempDir
    Path folder;

    /** Guests, Opened and Owners have examples, and the other columns do not. */
    private KnowledgeBase sheet() throws IOException {
        return Spreadsheet.read(Files.writeString(folder.resolve("mills.csv"), """
                Mill,Height (m),Depth (m),Visitors,Builder,Guests,Opened,Owners
                Brabrath,,,,,,,
                Dorath,,,,,210,1801-03-04,Edda Morvane; Joss Hall
                Fenath,,,,,4100000,1851,Joss Hall; Maren Ost
                Gulath,,,,,40,1821-03-04,Maren Ost
                """));
    }

    private String facts(String language, String sentence, String quotes, ValueExtractor... others) throws IOException {
        ListMultimap<String, String> given = ArrayListMultimap.create();
        Splitter.on(';')
                .split(quotes)
                .forEach(quote -> given.put(quote.replaceFirst("=.*", ""), quote.replaceFirst(".*=", "")));
        Page page = Page.of(
                "https://tales.example/1",
                "<html lang=" + language + "><title>Brabrath</title><h1>Brabrath</h1><p>" + sentence);
        KnowledgeBase kb = sheet();
        try (LanguageModels models = LanguageModels.builder()
                .chat(new QuotingModel(given), "quoting")
                .open()) {
            return Okele.enricher(kb, PageSource.of(List.of(page)))
                    .extractors(Stream.concat(Stream.of(others), models.extractors().stream())
                            .toList())
                    .learn()
                    .enrich(kb.named("Brabrath").get(0))
                    .facts()
                    .stream()
                    .map(Fact::value)
                    .map(value -> value instanceof EntityValue ? value.label() : value.lexical())
                    .sorted()
                    .collect(Collectors.joining(";"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            en | Its cap looks down from 1,416 m on the fields.    | Height (m)=416 m       | 1416
            en | Its cap looks down from 1,416 m on the fields.    | Height (m)=1,416       | 1416
            en | Its cap looks down from 100 ft on the fields.     | Height (m)=100 ft      | 30.48
            en | Its cap looks down from 31 m on the fields.       | Height (m)=32 m        |
            en | Its cap is more than 31 m up, and 9 m across.     | Height (m)=31 m        |
            en | Its cap looks down from 25 to 31 m on the fields. | Height (m)=31 m        |
            en | Its cap is between 25 m and 31 m from the ground. | Height (m)=31 m        |
            en | Its cap is 31 fathoms-odd up, and 9 m across.     | Height (m)=31          |
            en | Its cap does not look down from 31 m on them.     | Height (m)=31 m        |
            en | Its cap and its pond have 31 m and 60 m.          | Height (m)=31 m and 60 |
            en | Its door is 2.5 m wide and its cap is 5 m up.     | Height (m)=5 m         | 5
            en | It lies 5 km from the sea and its cap is 5 m up.  | Height (m)=5           |
            en | Its cap is 31 m up, and it also has a pond.       | Height (m)=31 m;Depth (m)=31 m |
            en | Its cap is 31 m up, and its pond is 2 m deep.     | Height (m)=31 m;Depth (m)=2 m  | 2;31
            en | It draws 3 million people to the fields.          | Guests=3               | 3000000
            en | It draws 3 dozen people to the fields.            | Guests=3 dozen         |
            en | It draws 1,300 people to the fields.              | Visitors=300           | 1,300
            en | It draws more than 300 people to the fields.      | Visitors=300           |
            en | It draws 200 to 300 people to the fields.         | Visitors=300           |
            en | It was finished on 3 May 1850 by the miller.      | Opened=1850            | 1850-05-03
            zh | 这座磨坊每年接待3万人，远近闻名。 | Guests=3 | 30000
            """)
    void aFigureIsReadWholeAndForOneProperty(String language, String sentence, String quotes, String expected)
            throws IOException {
        assertEquals(Strings.nullToEmpty(expected), facts(language, sentence, quotes));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            en | It stands thanks to Ilsa Vennet and her crew.      | Ilsa Vennet | true
            en | It stands thanks to Ilsa Vennet and her crew.      | Vennet      | false
            en | Ilsa Vennet and her crew put it there.             | Vennet      | false
            en | To Ilsa Vennet and her crew it owes its frame.     | Ilsa Vennet | true
            en | It stands thanks to Ilsa Vennet-Oske and her crew. | Ilsa Vennet | false
            en | It stands thanks to Ilsa van Oske and her crew.    | Ilsa        | false
            en | It stands thanks to Ilsa van Oske and her crew.    | Oske        | false
            en | It stands thanks to Ilsa Vennet and Oran Keld.     | Oran Keld   | true
            en | It stands thanks to Ilsa O'Venn and her crew.      | Venn        | false
            en | It stands thanks to Ilsa McVenn and her crew.      | Venn        | false
            en | Brabrath stands there thanks to its old crew.      | Brabrath    | false
            en | It is due to Ilsa Venn, but not to Oran Keld.      | Ilsa Venn, but not to Oran Keld | false
            fr | Le moulin est le travail d'Ilsa Vennet et des siens. | Ilsa Vennet | true
            ru | Мельница была построена Ильзой Веннетовой из дерева. | Ильзой Веннетовой | false
            ru | Строитель этой старой мельницы — Ильза Веннетова, дочь мельника. | Ильза Веннетова | true
            zh | 这座磨坊由伊尔莎·文内特建造，远近闻名。 | 文内特 | false
            zh | 这座磨坊由伊尔莎·文内特建造，远近闻名。 | 伊尔莎·文内特 | true
            ja | この風車はヴェネットが建てたものです。 | ヴェネ | false
            ar | بنى هذه الطاحونة فينيتار قبل زمن طويل جدا. | فينيت | false
            ar | تعود هذه الطاحونة لفينيتار منذ زمن طويل جدا. | فينيتار | true
            hi | यह चक्की वेनेतार ने बहुत पहले बनाई थी। | वेनेत | false
            """)
    void aNameIsTakenOnlyWholeAndInItsOwnForm(String language, String sentence, String quote, boolean isTaken)
            throws IOException {
        assertEquals(isTaken ? quote : "", facts(language, sentence, "Builder=" + quote));
    }

    @Test
    void aListGivesEachOfItsNames() throws IOException {
        assertEquals(
                "Ilsa Vennet;Oran Keld;Tam Corrow",
                facts(
                        "en",
                        "It stands thanks to Ilsa Vennet, Oran Keld and Tam Corrow.",
                        "Owners=Ilsa Vennet, Oran Keld and Tam Corrow"));
    }

    @Test
    void aNumberThatWasReadAsAnotherPropertyIsNotTakenAgain() throws IOException {
        assertEquals(
                "31",
                facts(
                        "en",
                        "Brabrath has a depth of 31 m.",
                        "Height (m)=31 m",
                        Component.named(ValueExtractor.class, "text")));
    }
}
