package dev.okele.extract.markup;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Sets;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.ValueParser;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class MarkupFuzzTest {
    private static final String SOUND = "<script type='application/ld+json'>{\"name\": \"Sound\"}</script>";
    private static final String JSON = """
            {"@context": ["https://schema.org", {"x": {"@id": "schema:x", "@type": "@id"}, "r": {"@reverse": "actor"}}],
             "@graph": [{"@type": ["Movie"], "@id": "#f", "name": "Velm", "duration": "PT1H5M", "x": "#p", "year": 2007,
               "height": {"value": 1.5, "unitCode": "MTR"}, "director": {"@id": "#p"}, "datePublished": "2007-10-19"},
              {"@id": "#p", "name": {"@value": "Ann Vey", "@language": "en"}, "r": {"@id": "#f"}, "n": {"@list": [1]}}]}""";
    private static final String PAGE = "<base href='/a/'><script type='application/ld+json'>" + JSON + """
            </script><div id=a itemscope itemtype="http://schema.org/Movie" itemid="#f" itemref="b">
            <h1 itemprop="name">Velm</h1><time itemprop="datePublished" datetime="2007-10-19"></time></div>
            <p id=b itemprop="director" itemprop-reverse="x" itemscope itemref="a"><a itemprop="name" href="p">Ann</a></p>
            <div vocab="http://schema.org/" prefix="e: urn:e:" typeof="Movie" about="[e:f]"><b property="name">Velm</b>
            <p rel="director" rev="e:x"><i typeof="Person" resource="_:p" property="name" datatype="">Ann</i></p>
            <link property="rdfa:copy" href="#c"><p resource="#c" typeof="rdfa:Pattern" property="duration">2 h</p></div>""";

    record Edit(int at, int removed, String inserted) {}

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<String> pieces = Arbitraries.of(
                "",
                "\"",
                "'",
                "\\",
                "{",
                "}",
                "[",
                "]",
                ":",
                ",",
                "null",
                "1e999999",
                "/*",
                "//",
                "<!--",
                "#",
                "%",
                " ",
                "\"@id\":",
                "\"@context\":null,",
                "\"@value\":",
                "\"@graph\":",
                "\"@type\":{},",
                "</div>",
                "<div ",
                ">",
                " itemscope ",
                " itemprop=name ",
                " itemref='a b' ",
                " typeof ",
                " rel=e:y ",
                " about=_: ",
                "\u0000",
                "\ud800");
        return net.jqwik.api.Combinators.combine(
                        Arbitraries.integers()
                                .between(0, PAGE.length())
                                .withDistribution(net.jqwik.api.RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, 12),
                        pieces)
                .as(Edit::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    @Property(seed = "2020", tries = 300)
    void damageNeverThrowsNorSpoilsASoundScript(@ForAll("edits") List<Edit> edits) {
        StringBuilder html = new StringBuilder(PAGE);
        for (Edit edit : edits) {
            int at = Math.min(edit.at(), html.length());
            html.replace(at, Math.min(at + edit.removed(), html.length()), edit.inserted());
        }
        Page page = Page.of("https://films.example/1", SOUND + html);
        Markup markup = Markup.of(page);
        assertEquals("Sound", markup.items().get(0).values("name").get(0).text());
        for (MarkupItem item : markup.items()) {
            assertTrue(item.regionOn(page).element().attributesSize() > 0 || item.syntax() == Syntax.RDFA);
        }
        for (PageRecord.Item item : page.content().items()) {
            for (Field field : item.fields()) {
                page.content().values().date(field.text(), ValueParser.Pick.ONLY);
                page.content().values().quantity(field.text(), ValueParser.Pick.ONLY);
            }
        }
        assertEquals(markup.text(), Markup.of(Page.of(page.url(), SOUND + html)).text());
    }

    @Property(seed = "2020", tries = 200)
    void aScriptThatIsCutOffGivesNoValueThatTheWholeOneLacks(@ForAll @IntRange(min = 1, max = 450) int length) {
        Set<String> whole = literals(JSON);
        Set<String> cut = literals(JSON.substring(0, Math.min(length, JSON.length())));
        assertEquals(Set.of(), Sets.difference(cut, whole));
    }

    private static Set<String> literals(String json) {
        return Markup.of(Page.of("page", "<script type='application/ld+json'>" + json + "</script>")).items().stream()
                .flatMap(item -> item.properties().entries().stream())
                .filter(entry -> entry.getValue() instanceof MarkupValue.Literal)
                .map(entry -> entry.getKey() + " " + entry.getValue().text())
                .collect(Collectors.toSet());
    }
}
