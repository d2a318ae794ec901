package dev.okele.core.page;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Lists;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageContentTest {
    @Test
    void aRowThatIsLongerThanItsHeaderLosesNoCell() {
        PageContent page = PageContent.builder()
                .table(List.of(" Lake "), List.of(List.of("Osk", "75 m"), List.of("Quarn")))
                .build();
        RecordTable table = page.tables().get(0);
        assertEquals(List.of("Lake", ""), Lists.transform(table.columns(), FieldLabel::text));
        assertEquals("75 m", page.text(table.rows().get(0).fields().get(1).span()));
        assertEquals("", table.rows().get(1).text(1));
    }

    @Test
    void aLabelMayComeWithItsColon() {
        PageContent page = PageContent.builder().field("Depth: ", "75 m").build();
        assertEquals("Depth: 75 m", page.text());
        assertEquals("Depth", page.topic().fields().get(0).label().text());
    }

    @Test
    void aValueIsPlacedWhereItIsNoPartOfALongerOne() {
        PageContent page =
                PageContent.builder().passage("120 / 20, Oskar or Osk, 海拔1416米").build();
        Span all = new Span(0, page.text().length());
        assertEquals(new Span(6, 8), page.spanOf("20", all));
        assertEquals(new Span(19, 22), page.spanOf("Osk", all));
        assertEquals(List.of(new Span(26, 30)), page.occurrences("1416", all).toList());
        assertEquals(new Span(12, 15), page.spanOf("kar", all));
        assertEquals(all, page.spanOf("Quarn", all));
    }
}
