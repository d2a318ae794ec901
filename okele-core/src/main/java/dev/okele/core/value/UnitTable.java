package dev.okele.core.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The simple units, with their exact definitions. {@link UnitReader} builds powers and quotients from them. */
final class UnitTable {
    static final String LENGTH = "length";

    // These are words of English's notation and no rows, since the keys of stored labels name the rows' units.
    static final Unit PER_MILLE = new Unit("‰", "share", 0.001, 0);
    static final Unit MONTH = new Unit("month", "time", 2629800, 0);
    static final Unit DEGREE = new Unit("°", "angle", 1, 0);

    // dimension | factor | offset | symbols, the usual one first | names, which may take a plural s
    private static final String ROWS = """
            length|1|0|m|metre,meter
            length|1000|0|km,kms|kilometre,kilometer
            length|0.01|0|cm|centimetre,centimeter
            length|0.1|0|dm|decimetre,decimeter
            length|0.001|0|mm|millimetre,millimeter
            length|1e-6|0|µm,μm|micrometre,micrometer,micron
            length|1e-9|0|nm|nanometre,nanometer
            length|1e-10|0|Å|angstrom,ångström
            length|1e-12|0|pm|picometre,picometer
            length|0.0254|0|in,″,",”,''|inch,inches
            length|0.3048|0|ft,′,',’|foot,feet
            length|0.9144|0|yd|yard
            length|1609.344|0|mi|mile
            length|1852|0|nmi|nautical mile
            length|149597870700|0|AU|astronomical unit
            length|9460730472580800|0|ly|light year,light-year
            length²|10000|0|ha|hectare
            length²|4046.8564224|0|ac|acre
            length³|0.001|0|L,l|litre,liter
            length³|1e-6|0|mL,ml,cc|millilitre,milliliter
            length³|0.003785411784|0|gal|us gallon,gallon
            mass|1|0|kg,kgs|kilogram,kilogramme,kilo
            mass|0.001|0|g,gm|gram,gramme
            mass|1e-6|0|mg|milligram
            mass|1e-9|0|µg,μg,mcg|microgram
            mass|1000|0|t|tonne,metric ton
            mass|907.18474|0|short ton|short ton
            mass|1016.0469088|0|long ton|long ton
            mass|0.45359237|0|lb,lbs|pound
            mass|0.028349523125|0|oz|ounce
            mass|6.35029318|0|stone|stone
            mass/amount|0.001|0|u,Da,amu|dalton,unified atomic mass unit,atomic mass unit
            amount|1|0|mol|mole
            time|1|0|s,sec,secs|second
            time|0.001|0|ms|millisecond
            time|60|0|min,mins|minute
            time|3600|0|h,hr,hrs|hour
            time|86400|0|day|day
            time|604800|0|week|week
            time|31557600|0|yr,yrs|year
            temperature|1|0|K,°K|kelvin,degrees kelvin
            temperature|1|273.15|°C,℃,ºC,oC,˚C,° C,º C,o C,C|celsius,centigrade,degree celsius,degrees celsius,degrees c,deg c
            temperature|0.5555555555555556|255.37222222222223|°F,℉,ºF,oF,˚F,° F,º F,o F,F|fahrenheit,degree fahrenheit,degrees fahrenheit,degrees f,deg f
            length/time|0.44704|0|mph|
            length/time|0.2777777777777778|0|km/h,kph,kmh|
            length/time|0.5144444444444445|0|kn|knot
            power|1|0|W|watt
            power|1000|0|kW|kilowatt
            power|1e6|0|MW|megawatt
            power|1e9|0|GW|gigawatt
            power|745.6998715822702|0|hp,bhp|horsepower
            energy|1|0|J|joule
            energy|1000|0|kJ|kilojoule
            energy|4184|0|kcal|kilocalorie
            energy|3.6e6|0|kWh|kilowatt hour,kilowatt-hour
            energy|1.602176634e-19|0|eV|electronvolt
            pressure|1|0|Pa|pascal
            pressure|100|0|hPa,mbar|hectopascal,millibar
            pressure|1000|0|kPa|kilopascal
            pressure|1e6|0|MPa|megapascal
            pressure|1e5|0|bar|bar
            pressure|101325|0|atm|
            pressure|6894.757293168|0|psi|
            frequency|1|0|Hz|hertz
            frequency|1e3|0|kHz|kilohertz
            frequency|1e6|0|MHz|megahertz
            frequency|1e9|0|GHz|gigahertz
            data|1|0|byte|byte
            data|1e3|0|kB|kilobyte
            data|1e6|0|MB|megabyte
            data|1e9|0|GB|gigabyte
            data|1e12|0|TB|terabyte
            share|0.01|0|%|percent,per cent
            """;

    private static final Map<String, Unit> BY_SYMBOL;
    private static final Map<String, Unit> BY_LOWER_CASE;
    private static final Map<String, Integer> LONGEST_BY_OPENING;
    static final List<Unit> COMMON;

    static {
        Map<String, Unit> bySymbol = new HashMap<>();
        Map<String, Unit> byLowerCase = new HashMap<>();
        List<Unit> common = new ArrayList<>();
        Splitter commas = Splitter.on(',').omitEmptyStrings();
        for (String row : ROWS.lines().toList()) {
            List<String> cells = Splitter.on('|').splitToList(row);
            List<String> symbols = commas.splitToList(cells.get(3));
            Unit unit = new Unit(
                    symbols.get(0), cells.get(0), Double.parseDouble(cells.get(1)), Double.parseDouble(cells.get(2)));
            common.add(unit);
            for (String symbol : symbols) {
                bySymbol.put(symbol, unit);
                if (isSafeInAnyCase(symbol)) {
                    byLowerCase.put(symbol.toLowerCase(Locale.ROOT), unit);
                }
            }
            for (String name : commas.split(cells.get(4))) {
                byLowerCase.put(name, unit);
                byLowerCase.put(name + "s", unit);
            }
        }
        BY_SYMBOL = Map.copyOf(bySymbol);
        BY_LOWER_CASE = Map.copyOf(byLowerCase);
        LONGEST_BY_OPENING = Sets.union(bySymbol.keySet(), byLowerCase.keySet()).stream()
                .collect(Collectors.toUnmodifiableMap(spelling -> opening(spelling, 0), String::length, Math::max));
        for (String length : List.of("m", "km", "cm", "ft", "mi")) {
            common.add(symbol(length).power(2));
            common.add(symbol(length).power(3));
        }
        common.add(symbol("g").per(symbol("cm").power(3)));
        common.add(symbol("kg").per(symbol("m").power(3)));
        common.add(symbol("m").per(symbol("s")));
        COMMON = List.copyOf(common);
    }

    private UnitTable() {}

    /** The unit that is spelt exactly so, in any letter case where that cannot mean another unit. */
    static @Nullable Unit find(String spelling) {
        Unit unit = BY_SYMBOL.get(spelling);
        return unit != null ? unit : BY_LOWER_CASE.get(spelling.toLowerCase(Locale.ROOT));
    }

    /** The most characters that a unit at this place could have, which its first two letters mostly settle. */
    static int longestSpelling(String text, int start) {
        return LONGEST_BY_OPENING.getOrDefault(opening(text, start), 1);
    }

    private static String opening(String text, int start) {
        return text.substring(start, Math.min(text.length(), start + 2)).toLowerCase(Locale.ROOT);
    }

    static Unit symbol(String symbol) {
        return requireNonNull(BY_SYMBOL.get(symbol), symbol);
    }

    /** Case tells milli from mega, bits from bytes, and "oF" from a word. */
    private static boolean isSafeInAnyCase(String symbol) {
        return symbol.length() > 1 && !symbol.matches("M.*|o ?[CF]|.B|in|pm|nm|Da|Pa|AU|ms");
    }
}
