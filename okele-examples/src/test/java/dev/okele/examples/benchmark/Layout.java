package dev.okele.examples.benchmark;

import static java.util.stream.Collectors.joining;

import dev.okele.core.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;

/** How a site sets out what it states. Each extractor has a layout that the others can hardly read. */
enum Layout {
    DEFINITIONS,
    INFOBOX,
    BOLD_LABELS,
    /** Values without labels, which only their place explains. */
    TILES,
    /** A table with a row for each town. */
    LIST,
    /** JSON-LD that the page does not show. */
    MARKUP,
    PROSE;

    /** What a site states about a town. */
    record Entry(String name, String region, Map<TownProperty, List<Value>> values) {
        String text(TownProperty property, int style) {
            return values.getOrDefault(property, List.of()).stream()
                    .map(value -> property.write(value, style))
                    .collect(joining(", "));
        }

        String fields(int style, BiFunction<TownProperty, String, String> field) {
            return values.keySet().stream()
                    .map(property -> field.apply(property, text(property, style)))
                    .collect(joining());
        }
    }

    /** A page's body. Only a list has more than one entry. */
    @SuppressWarnings("EnumOrdinal") // It gives each tile a class that says nothing.
    String body(List<Entry> entries, int style, Random random) {
        Entry town = entries.get(0);
        String heading = "<h1>" + town.name() + "</h1>";
        return switch (this) {
            case DEFINITIONS ->
                heading + "<dl><dt>Region<dd>" + town.region()
                        + town.fields(style, (property, text) -> "<dt>" + property.label(style) + "<dd>" + text)
                        + "</dl>";
            case INFOBOX ->
                heading + "<table class=infobox><tr><th>Region<td>" + town.region()
                        + town.fields(style, (property, text) -> "<tr><th>" + property.label(style) + "<td>" + text)
                        + "</table>";
            case BOLD_LABELS ->
                heading + "<ul><li><b>Region:</b> " + town.region()
                        + town.fields(style, (property, text) -> "<li><b>" + property.label(style) + ":</b> " + text)
                        + "</ul>";
            case TILES ->
                heading + "<div class=where>" + town.region() + "</div>"
                        + town.fields(
                                style,
                                (property, text) ->
                                        "<div class=tile-" + (char) ('a' + property.ordinal()) + ">" + text + "</div>");
            case LIST -> list(entries, style);
            case MARKUP -> heading + "<p>A town in " + town.region() + ".</p>" + markup(town, style);
            case PROSE -> heading + prose(town, random);
        };
    }

    private static String list(List<Entry> towns, int style) {
        StringBuilder html = new StringBuilder("<h1>Towns worth a visit</h1><table><tr><th>Town<th>Region");
        for (TownProperty property : TownProperty.values()) {
            html.append("<th>").append(property.label(style));
        }
        for (Entry town : towns) {
            html.append("<tr><td>").append(town.name()).append("<td>").append(town.region());
            for (TownProperty property : TownProperty.values()) {
                html.append("<td>").append(town.text(property, style));
            }
        }
        return html.append("</table>").toString();
    }

    private static String markup(Entry town, int style) {
        String fields = town.fields(
                style,
                (property, unused) -> ", \"" + property.name().toLowerCase(Locale.ROOT) + "\": "
                        + town.values().get(property).stream()
                                .map(value -> '"' + property.write(value, style) + '"')
                                .toList());
        return """
                <script type="application/ld+json">{"@context": "https://schema.org", "@type": "City", "name": "%s",
                "containedInPlace": "%s"%s}</script>""".formatted(town.name(), town.region(), fields);
    }

    /** Each sentence has its own wording and subject, and the last is about another town. */
    private static String prose(Entry town, Random random) {
        StringBuilder text = new StringBuilder("<p>" + town.name() + " is a town in " + town.region() + ".");
        for (TownProperty property : town.values().keySet()) {
            String subject = List.of(town.name(), "It", "The town").get(random.nextInt(3));
            text.append(' ')
                    .append(property.sentence(random.nextInt(3), subject, town.text(property, 1 + random.nextInt(2))));
        }
        return text + "</p><p>Nearby " + InventedWeb.word(random.nextInt(300_000), 3) + " has a population of "
                + random.nextInt(200, 900_000) + ".</p>";
    }
}
