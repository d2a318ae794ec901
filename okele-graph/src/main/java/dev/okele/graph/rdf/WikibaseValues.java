package dev.okele.graph.rdf;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.value.Quantity;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.engine.binding.Binding;

/**
 * Works out how Wikibase stores a statement's value. Its RDF pads a year with a month and a day and converts Julian days, and
 * stores drop the zeros at an amount's end. But a value's node is named by a hash of the stored form, so each form that
 * could have given the RDF is tried against that.
 */
final class WikibaseValues {
    private static final String GREGORIAN = WikidataVocabulary.ENTITY + "Q1985727";
    private static final String JULIAN = WikidataVocabulary.ENTITY + "Q1985786";
    private static final int DAY_PRECISION = 11;
    private static final int MOST_ZEROS = 8;
    private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)T.*");

    private WikibaseValues() {}

    /** The value of a row of {@link WikidataProfile}'s statements, in the syntax of QuickStatements. */
    static Optional<String> asStored(Binding row) {
        if (row.contains("time")) {
            return time(row);
        }
        if (row.contains("amount")) {
            return quantity(row);
        }
        Node value = row.get("value");
        if (!value.isLiteral()) {
            return WikidataVocabulary.item(Sparql.get(row, "value"));
        }
        String tag = Ascii.toLowerCase(value.getLiteralLanguage());
        return tag.isEmpty() && !value.getLiteralDatatypeURI().equals(Datatypes.STRING)
                ? Optional.empty()
                : Optional.of((tag.isEmpty() ? "" : tag + ":") + '"' + value.getLiteralLexicalForm() + '"');
    }

    /** Without zeros at the end of its fraction. */
    static BigDecimal shortest(BigDecimal amount) {
        BigDecimal stripped = amount.stripTrailingZeros();
        return stripped.setScale(Math.max(0, stripped.scale()));
    }

    private static Optional<String> time(Binding row) {
        Matcher date = DATE.matcher(Sparql.get(row, "value"));
        Integer precision = Ints.tryParse(Sparql.get(row, "precision"));
        if (!date.matches() || precision == null) {
            return Optional.empty();
        }
        List<String> days = new ArrayList<>();
        for (String month : unpadded(date.group(2))) {
            unpadded(date.group(3)).forEach(day -> days.add(date.group(1) + "-" + month + "-" + day));
        }
        if (precision >= DAY_PRECISION) {
            days.add(inJulian(
                    Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)), Integer.parseInt(date.group(3))));
        }
        for (String day : days) {
            for (String calendar : List.of(GREGORIAN, JULIAN)) {
                String time = "+" + day + "T00:00:00Z";
                String json = "[\"" + time + "\",0,0,0," + precision + ",\"" + calendar.replace("/", "\\/") + "\"]";
                if (isNamedFor(Sparql.get(row, "time"), object("TimeValue", json))) {
                    return Optional.of(time + "/" + precision + (calendar.equals(JULIAN) ? "/J" : ""));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> unpadded(String part) {
        return part.equals("01") ? List.of("00", part) : List.of(part);
    }

    /** The Julian date of a Gregorian one, by way of its Julian day number. */
    private static String inJulian(int year, int month, int day) {
        long sinceMarch = LocalDate.of(year, 1, 1)
                        .plusMonths(month - 1L)
                        .plusDays(day - 1L)
                        .getLong(JulianFields.JULIAN_DAY)
                + 32_082;
        long years = (4 * sinceMarch + 3) / 1461;
        long dayOfYear = sinceMarch - 1461 * years / 4;
        long months = (5 * dayOfYear + 2) / 153;
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02d",
                years - 4800 + months / 10,
                months + 3 - 12 * (months / 10),
                dayOfYear - (153 * months + 2) / 5 + 1);
    }

    private static Optional<String> quantity(Binding row) {
        String node = Sparql.get(row, "amount");
        Optional<String> item = WikidataVocabulary.item(Sparql.get(row, "unit"));
        // The RDF has the item for the number one where no unit is stored.
        for (boolean hasUnit : item.isEmpty() ? List.<Boolean>of() : List.of(true, false)) {
            String unit = "i:1;" + string(hasUnit ? Sparql.get(row, "unit") : "1");
            String suffix = hasUnit ? "U" + item.orElseThrow().substring(1) : "";
            for (String amount : spellings(row, "value")) {
                String start = "i:0;" + decimal(amount) + unit;
                if (isNamedFor(node, object("UnboundedQuantityValue", "a:2:{" + start + "}"))) {
                    return Optional.of(unsigned(amount) + suffix);
                }
                for (List<String> bounds : Lists.cartesianProduct(spellings(row, "lower"), spellings(row, "upper"))) {
                    if (isNamedFor(
                            node,
                            object(
                                    "QuantityValue",
                                    "a:4:{" + start + "i:2;" + decimal(bounds.get(1)) + "i:3;" + decimal(bounds.get(0))
                                            + "}"))) {
                        return Optional.of(unsigned(amount) + bounds(amount, bounds.get(0), bounds.get(1)) + suffix);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Both versions of the tool read {@code ~}, so the brackets, which the classic one may refuse, are the last resort. */
    @SuppressWarnings("BigDecimalEquals") // The tool works the bounds out in this way, and compares their digits.
    private static String bounds(String amount, String lower, String upper) {
        BigDecimal middle = new BigDecimal(amount);
        BigDecimal tolerance = new BigDecimal(upper).subtract(middle);

        return middle.add(tolerance).equals(new BigDecimal(upper))
                        && middle.subtract(tolerance).equals(new BigDecimal(lower))
                ? "~" + tolerance.toPlainString()
                : "[" + unsigned(lower) + "," + unsigned(upper) + "]";
    }

    /** A number with its sign, and each count of zeros at its end. */
    private static List<String> spellings(Binding row, String variable) {
        return new LiteralParser()
                .read(Sparql.get(row, variable), Datatypes.DECIMAL, "").stream()
                        .map(number -> shortest(((Quantity) number).amount()))
                        .flatMap(amount -> IntStream.rangeClosed(0, MOST_ZEROS)
                                .mapToObj(zeros -> amount.setScale(amount.scale() + zeros)))
                        // Version 3 of the tool would respell such a number as 1E-7, and then not find the statement.
                        .filter(amount -> !amount.toString().contains("E"))
                        .map(amount -> (amount.signum() < 0 ? "" : "+") + amount.toPlainString())
                        .toList();
    }

    private static String unsigned(String amount) {
        return amount.replace("+", "");
    }

    /** The hash is the MD5 of PHP's serialisation, which the methods below write. */
    @SuppressWarnings("deprecation") // MD5 is Wikibase's choice, and guards nothing here.
    private static boolean isNamedFor(String node, String serialised) {
        return node.endsWith("/" + Hashing.md5().hashString(serialised, StandardCharsets.UTF_8));
    }

    private static String decimal(String amount) {
        return object("DecimalValue", string(amount));
    }

    private static String string(String ascii) {
        return "s:" + ascii.length() + ":\"" + ascii + "\";";
    }

    private static String object(String type, String content) {
        String name = "DataValues\\" + type;
        return "C:" + name.length() + ":\"" + name + "\":" + content.length() + ":{" + content + "}";
    }
}
