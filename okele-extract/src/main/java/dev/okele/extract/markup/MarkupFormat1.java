package dev.okele.extract.markup;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import com.google.common.collect.Tables;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Key;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.store.Data;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Conversion;
import dev.okele.extract.field.Hits;
import dev.okele.extract.field.KeyStatistics;
import dev.okele.extract.field.Reading;
import dev.okele.extract.field.Rule;
import dev.okele.extract.field.RuleCounts;
import dev.okele.extract.field.RuleSet;
import dev.okele.extract.field.Shapes;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the markup extractor's part of a model of format 1. The records here are that format, and never change. */
final class MarkupFormat1 {
    private record Stored(Map<MappingKey, Mapping> mappings) {}

    private record MappingKey(String path, String property) {}

    private record Mapping(Map<String, OnSite> sites) {}

    private record OnSite(Tally tally, Conversion conversion) {}

    private record Tally(double right, double examples) {}

    private MarkupFormat1() {}

    static RuleSet read(Data saved, Training training) {
        Table<RuleSet.Place, String, OnSite> all = Tables.newCustomTable(new LinkedHashMap<>(), LinkedHashMap::new);
        saved.as(Stored.class)
                .mappings()
                .forEach((key, mapping) -> mapping.sites()
                        .forEach((site, found) ->
                                all.put(new RuleSet.Place(site, "", new Key.Term(key.path())), key.property(), found)));
        Map<RuleSet.Place, KeyStatistics> places = new LinkedHashMap<>();
        all.rowMap()
                .forEach((place, byProperty) -> places.put(
                        place,
                        new KeyStatistics(
                                place.key(),
                                Maps.transformValues(
                                        byProperty, found -> (int) found.tally().examples()),
                                Maps.transformEntries(
                                        Maps.filterValues(
                                                byProperty,
                                                found -> found.tally().right() > 0),
                                        (id, found) -> convert(
                                                place.key(),
                                                training.schema().property(requireNonNull(id)),
                                                requireNonNull(found))))));
        return new RuleSet(new RuleSet.Stored(places));
    }

    /** Format 1 had already taken out what chance gives, and did not tell familiar values from others. */
    private static Rule convert(Key key, Property property, OnSite found) {
        Reading reading = switch (property.kind()) {
            case QUANTITY ->
                new Reading.Numbers(
                        ValueParser.Pick.WHOLE, Reading.Mark.PAGE, found.conversion(), false, Shapes.UNMEASURED);
            case DATE -> new Reading.Dates(ValueParser.Pick.WHOLE, DateReader.Order.UNKNOWN, false, Shapes.UNMEASURED);
            case ENTITY, TEXT -> Reading.Words.usual(property);
        };
        Hits hits = new Hits(found.tally().examples(), found.tally().right(), 0);
        Proportion half =
                new Proportion(found.tally().right() / 2, found.tally().examples() / 2);
        return new Rule(key, reading, new RuleCounts(hits, hits, half, half, false));
    }
}
