package dev.okele.examples.benchmark;

import com.google.common.collect.ImmutableList;
import dev.okele.core.value.Value;
import dev.okele.examples.benchmark.InventedWeb.Town;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** What there is to find about an invented town: its true values, and the ways in which sites name and write them. */
enum TownProperty {
    POPULATION(
            List.of("Population", "Inhabitants", "Pop."),
            List.of("%s has a population of %s.", "%s is home to %s people.", "%s counts %s inhabitants.")),
    ELEVATION(
            List.of("Elevation", "Altitude", "Height"),
            List.of("%s lies at an elevation of %s.", "%s stands %s above sea level.", "%s sits at a height of %s.")),
    AREA(
            List.of("Area", "Total area", "Size"),
            List.of("%s covers an area of %s.", "%s spreads over %s.", "%s takes up %s of farmland.")),
    FOUNDED(
            List.of("Founded", "Established", "Since"),
            List.of("%s was founded on %s.", "%s was established on %s.", "%s received its charter on %s.")),
    MAYOR(
            List.of("Mayor", "Leader", "Governed by"),
            List.of("%s has %s as its mayor.", "%s is led by mayor %s.", "%s elected %s last spring.")),
    CROP(
            List.of("Crops", "Main crops", "Grows"),
            List.of("%s grows %s.", "%s is known for its crops of %s.", "%s harvests %s every autumn."));

    private static final List<String> CROPS = List.of(
            "barley", "flax", "hops", "lentils", "maize", "millet", "oats", "olives", "plums", "rice", "rye",
            "saffron");
    private static final double METRES_PER_FOOT = 0.3048;

    private final ImmutableList<String> labels;
    private final ImmutableList<String> sentences;

    TownProperty(List<String> labels, List<String> sentences) {
        this.labels = ImmutableList.copyOf(labels);
        this.sentences = ImmutableList.copyOf(sentences);
    }

    String id() {
        return "https://towns.example/" + name().toLowerCase(Locale.ROOT);
    }

    String label(int style) {
        return labels.get(style % labels.size());
    }

    String sentence(int style, String subject, String value) {
        return sentences.get(style % sentences.size()).formatted(subject, value);
    }

    List<Value> of(Town town) {
        return switch (this) {
            case POPULATION -> List.of(Value.number(Integer.toString(town.population())));
            case ELEVATION -> List.of(Value.quantity(Integer.toString(town.elevation()), "m"));
            case AREA -> List.of(Value.quantity(Integer.toString(town.area()), "km²"));
            case FOUNDED -> List.of(Value.date(town.founded().toString()));
            case MAYOR -> List.of(Value.text(town.mayor()));
            case CROP ->
                new Random(town.population())
                        .ints(0, CROPS.size())
                        .distinct()
                        .limit(1 + town.area() % 3)
                        .<Value>mapToObj(crop -> Value.text(CROPS.get(crop)))
                        .toList();
        };
    }

    /** Style 0 is plain and metric; the others have other units, and spell dates out. */
    String write(Value value, int style) {
        if (style % 3 == 0) {
            return value.label();
        }
        return switch (this) {
            case POPULATION -> String.format(Locale.ROOT, "%,d", Long.parseLong(value.lexical()));
            case ELEVATION ->
                style % 3 == 1
                        ? String.format(Locale.ROOT, "%,.0f ft", amount(value) / METRES_PER_FOOT)
                        : value.lexical() + " metres";
            case AREA -> style % 3 == 1 ? value.label() : String.format(Locale.ROOT, "%,.0f ha", amount(value) * 100);
            case FOUNDED ->
                LocalDate.parse(value.lexical())
                        .format(DateTimeFormatter.ofPattern(
                                style % 3 == 1 ? "MMMM d, yyyy" : "d MMMM yyyy", Locale.ENGLISH));
            case MAYOR, CROP -> value.label();
        };
    }

    /** Judges without the library's own comparison, which is under test. Feet round a height by under half a metre. */
    boolean isSame(Value found, Value truth) {
        return switch (this) {
            case POPULATION, ELEVATION, AREA ->
                found.kind() == truth.kind() && Math.abs(amount(found) - amount(truth)) <= 0.5;
            case FOUNDED, MAYOR, CROP -> found.label().equalsIgnoreCase(truth.label());
        };
    }

    private static double amount(Value value) {
        return Double.parseDouble(value.lexical());
    }
}
