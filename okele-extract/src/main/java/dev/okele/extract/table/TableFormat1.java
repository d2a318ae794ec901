package dev.okele.extract.table;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.okele.core.Secrets;
import dev.okele.core.page.Key;
import dev.okele.core.page.Sites;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Data;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Conversion;
import dev.okele.extract.field.Glossary;
import dev.okele.extract.field.Hits;
import dev.okele.extract.field.KeyStatistics;
import dev.okele.extract.field.Reading;
import dev.okele.extract.field.Rule;
import dev.okele.extract.field.RuleCounts;
import dev.okele.extract.field.RuleSet;
import dev.okele.extract.field.Shapes;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the table extractor's part of a model of format 1. The records here are that format, and never change. */
final class TableFormat1 {
    private record Lessons(Map<ListKey, List<Lesson>> ofLists, Map<FieldKey, Lesson> ofFields) {}

    private record ListKey(String url, int number, List<String> headings) {}

    private record FieldKey(String site, String heading) {}

    private record Lesson(Map<String, Finding> findings, List<Set<String>> witnesses) {}

    private record Finding(OldReading reading, Tally same, Tally near, int right, int marked, double doubt) {}

    private record Tally(int tried, int hits, double chance) {
        Hits toHits() {
            return new Hits(tried, hits, chance);
        }
    }

    private enum Mark {
        POINT,
        COMMA,
        UNKNOWN
    }

    private enum Cut {
        NAME,
        LINES,
        LIST,
        FIRST_ITEM,
        ITEMS,
        UPRIGHT,
        KNOWN
    }

    private sealed interface OldReading {}

    private record Numbers(Mark mark, Conversion conversion) implements OldReading {}

    private record Dates(DateReader.Order order) implements OldReading {}

    private record Texts(Cut cut, Glossary glossary, boolean isCoded) implements OldReading {}

    private TableFormat1() {}

    static RuleSet read(Data saved) {
        Lessons old = saved.as(Lessons.class);
        Map<RuleSet.Place, KeyStatistics> places = new LinkedHashMap<>();
        old.ofLists().forEach((list, lessons) -> {
            String table = TableModel.tableId(Secrets.strip(list.url()), list.number(), list.headings());
            for (int column = 0; column < lessons.size(); column++) {
                places.put(
                        new RuleSet.Place(Sites.of(list.url()), table, new Key.Column(column)),
                        convert(list.headings().get(column), lessons.get(column)));
            }
        });
        old.ofFields().forEach((field, lesson) -> {
            KeyStatistics statistics = convert(field.heading(), lesson);
            places.put(new RuleSet.Place(field.site(), "", statistics.label()), statistics);
        });
        return new RuleSet(new RuleSet.Stored(places));
    }

    private static KeyStatistics convert(String heading, Lesson lesson) {
        Key label = new Key.Label(heading, "", "");
        Map<String, Integer> tried = new HashMap<>();
        lesson.witnesses().forEach(properties -> properties.forEach(id -> tried.merge(id, 1, Integer::sum)));
        return new KeyStatistics(label, tried, Maps.transformValues(lesson.findings(), finding -> {
            // Format 1 did not tell familiar values from others, so each kind gets half.
            Proportion half = new Proportion(finding.right() / 2.0, finding.marked() / 2.0);
            return new Rule(
                    label,
                    reading(finding.reading(), heading),
                    new RuleCounts(finding.same().toHits(), finding.near().toHits(), half, half, finding.doubt() > 0));
        }));
    }

    private static Reading reading(OldReading old, String heading) {
        if (old instanceof Numbers numbers) {
            Conversion was = numbers.conversion();
            // A conversion's power came on top of the heading's, which stands third in its key.
            int power = was.power() == 0
                    ? 0
                    : was.power()
                            + Integer.parseInt(
                                    Splitter.on('|').splitToList(heading).get(2));
            Reading.Mark mark = numbers.mark() == Mark.UNKNOWN
                    ? Reading.Mark.EITHER
                    : Reading.Mark.valueOf(numbers.mark().name());
            return new Reading.Numbers(
                    ValueParser.Pick.WHOLE,
                    mark,
                    new Conversion(was.stated(), was.meant(), was.target(), power),
                    false,
                    Shapes.UNMEASURED);
        }
        if (old instanceof Dates dates) {
            return new Reading.Dates(ValueParser.Pick.WHOLE, dates.order(), false, Shapes.UNMEASURED);
        }
        Texts texts = (Texts) old;
        Reading.Cut cut = switch (texts.cut()) {
            case NAME, LINES -> Reading.Cut.NAME;
            case LIST -> Reading.Cut.LIST;
            case FIRST_ITEM, ITEMS -> Reading.Cut.ITEM;
            case UPRIGHT -> Reading.Cut.UPRIGHT;
            case KNOWN -> Reading.Cut.KNOWN;
        };
        boolean all = !EnumSet.of(Cut.NAME, Cut.FIRST_ITEM, Cut.UPRIGHT).contains(texts.cut());
        return new Reading.Words(
                cut,
                all,
                texts.glossary(),
                texts.isCoded() ? Reading.Translation.CODES : Reading.Translation.ABBREVIATIONS);
    }
}
