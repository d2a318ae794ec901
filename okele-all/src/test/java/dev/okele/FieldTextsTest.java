package dev.okele;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.graph.baseline.Popularity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** On a site that no example is on, a field gives its whole value or none. */
class FieldTextsTest {
    /** The page's language, the field's label and text, and the fact. */
    private static final String ROWS = """
            en | length    | 1 km 500 m                                    | 1500
            en | length    | 250 (ft)                                      | 76.2
            en | length    | 250 m (820 ft)                                | 250
            en | length    | 250 m 820 ft                                  | 250
            en | length    | 1,416 m above sea level                       | 1416
            pt | length    | 2 milhas                                      | 3219
            ru | length    | 5 тыс. км                                     | 5000000
            en | length    | 1 m 80                                        |
            en | length    | 55-65                                         |
            en | length    | 12 m × 30 m                                   |
            en | length    | 500 m max                                     |
            en | length    | 500 m (max)                                   |
            de | length    | 50 Klafter                                    |
            fi | length    | yli 500 m                                     |
            ko | length    | 500 m 이상                                      |
            zh | length    | 500米以内                                        |
            de | duration  | 3 Minuten                                     | 180
            en | duration  | 1½ hours                                      | 5400
            en | duration  | 1 hr & 30 mins                                | 5400
            en | duration  | 1:30:00                                       | 5400
            en | duration  | 3:48 min                                      | 228
            ko | duration  | 1시간 30분                                       | 5400
            en | duration  | 1 hour and a half                             |
            en | duration  | 3 min 48                                      |
            en | duration  | 3 hours ago                                   |
            ru | duration  | 2 часа с половиной                            |
            en | budget    | £16.5 million ($21 million)                   | 21000000
            en | budget    | 48 (million)                                  | 48000000
            en | budget    | $48 million (worldwide)                       | 48000000
            es | budget    | 2 mil millones de dólares                     | 2000000000
            ja | budget    | 1億2000万ドル                                     | 120000000
            en | budget    | £16.5 million                                 |
            en | budget    | A$5 million                                   |
            en | budget    | 48,000,000 (EUR)                              |
            en | budget    | 48 million (in euros)                         |
            en | budget    | $48 million (2019 CAD)                        |
            en | budget    | $48 million (canadian)                        |
            fr | budget    | 5 M$ CA                                       |
            ja | budget    | 1億2000万香港ドル                                   |
            en | price     | $19.99 each                                   | 19.99
            en | price     | 20 KSh                                        | 20
            en | price     | 20 off                                        |
            en | price     | 5 tys.                                        |
            en | price     | 50¢                                           |
            en | price     | 50 Cent                                       |
            en | price     | 5 kg                                          |
            en | staff     | As of 2019, 48                                | 48
            en | staff     | 48 (2019); 520 (2030 target)                  | 48
            zh | staff     | 12万                                           | 120000
            en | staff     | 48 (thousands)                                |
            en | staff     | 51-200                                        |
            en | staff     | 24/7                                          |
            en | latitude  | 31.4° (S)                                     | -31.4
            es | latitude  | 31.4° S                                       | -31.4
            cs | latitude  | 50°5′ S                                       |
            en | opened    | 380 (BC)                                      | -0379
            en | opened    | 3 May 1979 in Orlton                          | 1979-05-03
            en | opened    | 1901-05                                       | 1901-05
            fr | opened    | 1er août 1911                                 | 1911-08-01
            de | opened    | 14. März 1911                                 | 1911-03-14
            en | opened    | 3 May 1979 (by the mayor, with speeches that went on far into the evening, a brass band from Orlton and free cake for all) | 1979-05-03
            ja | opened    | 昭和6年5月3日                                      | 1931-05-03
            fa | opened    | ۱۲ مهر ۱۳۷۰                                   | 1991-10-04
            fa | opened    | 12 June 1389                                  | 1389-06-12
            en | opened    | never (cancelled 1931)                        |
            en | opened    | 1931 (cancelled 1932)                         |
            en | opened    | 1901-02                                       |
            en | opened    | 12 May 2540 BE                                |
            ru | opened    | 21 апреля 753 года до н. э.                   |
            fr | opened    | 21 avril -753                                 |
            ar | opened    | 1400/05/12                                    |
            hu | opened    | 1931. május 3. előtt                          |
            en | founder   | Bram Oster (banker)                           | Bram Oster
            zh | founder   | 布拉姆·奥斯特                                       | 布拉姆·奥斯特
            en | founder   | Bram Oster & Cora Vell                        |
            en | founder   | Bram Oster, Cora Vell                         |
            en | founder   | Bram Oster or Cora Vell                       |
            en | founder   | Bram Oster (until 2011)                       |
            en | founder   | Bram Oster (disputed)                         |
            en | founder   | {{founder}}                                   |
            en | founder   | Bram Oster 60%                                | Bram Oster
            en | founder   | Up to 60%                                     |
            en | founder   | From $5                                       |
            en | founder   | Approx. 5 kg                                  |
            de | founder   | Ab 5 €                                        |
            fi | founder   | ei tiedossa                                   |
            en | website   | <a href=https://orl.example/>Home</a>         | https://orl.example/
            en | website   | old.example (until 2010); new.example (2010–) | https://new.example
            en | website   | <a href=/edit>Add a website</a>               |
            en | website   | <a href=https://wiki.example/>n/a</a>         |
            en | website   | brochure.pdf                                  |
            en | telephone | 089 / 123456789                               | 089 / 123456789
            en | telephone | Fax +49 30 7654321; Tel +49 30 1111111        | +49 30 1111111
            en | parking   | Yes, in summer                                | true
            en | parking   | ✗                                             | false
            en | parking   | Yes (planned)                                 |
            en | parking   | No. of spaces unknown                         |
            en | parking   | Yes/No                                        |
            en | parking   | × 3                                           |
            """;

    private static final List<String> FOUNDERS = List.of("Anna Tarrow", "Dag Orlen", "Edda Quarn", "Finn Elsk");

    private static Entity example(int i) {
        int size = IntMath.pow(20, i);
        return Entity.builder("example" + i)
                .label(Lakes.name(i))
                .type("Works")
                .fact("length", Value.quantity(12 * size + ".5", "m"))
                .fact("duration", Value.quantity(30 + size + ".5", "s"))
                .fact("budget", Quantity.of(BigDecimal.valueOf(50_000L * size), Currencies.of("USD")))
                .fact("price", Value.number(size + ".50"))
                .fact("staff", Value.number(String.valueOf(3 * size)))
                .fact("latitude", Value.number(30 * i - 40 + ".5"))
                .fact("opened", Value.date("19" + i + "0-03-14"))
                .fact("founder", Value.entity("founder" + i, FOUNDERS.get(i)))
                .fact("website", Value.text("https://works" + i + ".example/"))
                .fact("telephone", Value.text("+49 30 555012" + i))
                .fact("parking", Value.text(String.valueOf(i % 2 == 0)))
                .build();
    }

    @TestFactory
    Stream<DynamicTest> aFieldIsReadWholeOrNotAtAll() {
        List<List<String>> rows =
                ROWS.lines().map(Splitter.on('|').trimResults()::splitToList).toList();
        List<Entity> entities = new ArrayList<>();
        List<Page> pages = new ArrayList<>();
        for (List<String> row : rows) {
            String name = Lakes.name(FOUNDERS.size() + pages.size());
            entities.add(Entity.builder("works" + pages.size())
                    .label(name)
                    .type("Works")
                    .build());
            pages.add(Page.of(
                    "https://site" + pages.size() + ".example/page",
                    "<html lang=%s><h1>%s</h1><dl><dt>%s<dd>%s</dl>"
                            .formatted(row.get(0), name, row.get(1), row.get(2))));
        }
        IntStream.range(0, FOUNDERS.size()).mapToObj(FieldTextsTest::example).forEach(entities::add);
        Enricher enricher = Okele.enricher(MemoryKnowledgeBase.of(entities), PageSource.of(pages))
                .predictor(new Popularity())
                .learn();
        return Streams.zip(
                rows.stream(),
                entities.stream(),
                (row, entity) -> dynamicTest(
                        row.toString(),
                        () -> assertEquals(
                                row.get(3),
                                enricher.enrich(entity).facts().stream()
                                        .map(fact -> fact.value() instanceof Quantity
                                                ? fact.value().lexical()
                                                : fact.value().label())
                                        .collect(Collectors.joining("; ")),
                                row::toString)));
    }
}
