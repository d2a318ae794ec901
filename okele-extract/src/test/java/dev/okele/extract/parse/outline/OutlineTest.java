package dev.okele.extract.parse.outline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static String text(String html) {
        return outline(Page.of("https://a.example/", html)).text();
    }

    @Test
    void blocksAndBreaksMakeLinesWhileInlineElementsDoNot() {
        assertEquals("Mass: 12 kg\nOne\nTwo", text("<p><b>Mass:</b>&nbsp; 1<i>2</i> kg</p><div>One<br>Two</div>"));
    }

    @Test
    void raisedDigitsStayApartFromTheirNumber() {
        assertEquals("12 km² 1850¹", text("12 km<sup>2</sup> 1850<sup>1</sup>"));
    }

    @Test
    void hiddenTextAndFootnoteMarksGoButAFoldedPanelStays() {
        assertEquals(
                "412\nTab",
                text(
                        "<span style='display: none'>000</span>412<sup>[3]</sup><script>x</script><div hidden><p>Tab</p></div>"));
    }

    @Test
    void linksWithNothingBetweenThemAreAList() {
        assertEquals("Osk\nVelm", text("<a href=a>Osk</a><a href=b>Velm</a>"));
    }

    @Test
    void aLabelIsPartedFromTheElementOfItsValue() {
        assertEquals(
                "Height 12 m\nSeat Orl\nkm2 Tarn",
                text(
                        "<p><span>Height</span><span>12 m</span><p><b>Seat</b><i><a>Orl</a></i><p><i>km</i><b>2</b> <b>Tar</b><i>n</i>"));
    }

    @Test
    void struckTextGoes() {
        assertEquals("Height: 1,234 m", text("Height: <del>1,200 m</del> <s>1,210 m</s> 1,234 m"));
    }

    @Test
    void preformattedTextKeepsItsLinesAndOtherSpaceCollapses() {
        assertEquals("a b\nc\nd e f", text("<pre>a  b\n\n c\n</pre>d\u00ad \u200b\t e\u2003<i> f </i>"));
    }

    @Test
    void aBoxCountsItsPlaceAmongAllSiblingsOfItsTag() {
        Outline outline = outline(Page.of(
                "https://a.example/",
                "<div></div><div><div>a</div><p>b</p><div hidden>c</div><div>d</div></div><div>e</div>"));

        assertEquals(
                List.of("2 a\nb\nd", "1 a", "3 d", "3 e"),
                outline.boxes(kind -> kind.tag().equals("div")).stream()
                        .map(box -> box.position() + " " + outline.text(box.span()))
                        .toList());
    }

    @Test
    void aTextThatLinksToTwoPlacesHasNoTarget() {
        Links links = outline(Page.of(
                        "https://a.example/",
                        "<a href=1>Osk</a> <a href=2>Osk</a> <a href=3><b>Velm</b> Tor</a> <a href=#top>Up</a>"))
                .links();

        assertEquals(
                List.of(Optional.empty(), Optional.of("https://a.example/3"), Optional.empty()),
                Stream.of("Osk", "Velm Tor", "Up")
                        .map(text -> links.target(text, Span.NONE))
                        .toList());
    }

    @Test
    void aTableInAFoldedPanelStaysWhateverWrapsIt() {
        assertEquals(
                "Height\n12",
                text(
                        "<div hidden><tab-body><table><tr><th>Height<td>12</table></tab-body></div><table hidden></table><i hidden><b>x</b></i>"));
    }

    @Test
    void deepNestingIsRead() {
        assertEquals("deep", text("<div>".repeat(50_000) + "deep"));
    }

    private static Outline outline(Page page) {
        return Outline.of(page.document(), carrier -> {});
    }
}
