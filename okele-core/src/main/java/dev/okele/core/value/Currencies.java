package dev.okele.core.value;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Currencies as units. Each has a dimension of its own, so that none converts to another. */
public final class Currencies {
    static final String DIMENSION = "money in ";

    /** What is expected of a price whose currency is not known. */
    public static final Unit ANY = unnamed("¤");

    /** A code, then its signs and English names. */
    private static final String SPELLINGS = """
            USD,US$,US $,U.S.$,$US,$ US,us dollar,u.s. dollar,united states dollar
            CAD,C$,CA$,CAN$,canadian dollar
            AUD,A$,AU$,australian dollar
            NZD,NZ$,new zealand dollar
            HKD,HK$,hong kong dollar
            SGD,S$,singapore dollar
            TWD,NT$
            MXN,MX$,mexican peso
            BRL,R$,brazilian real
            EUR,€,euro
            GBP,GB£,pound sterling,pounds sterling,british pound
            JPY,JP¥,yen,japanese yen
            CNY,CN¥,RMB,yuan,renminbi,chinese yuan
            INR,₹,indian rupee
            KRW,₩,south korean won
            RUB,₽,russian ruble,russian rouble
            CHF,swiss franc
            """;

    /** A sign that several currencies use: the words of their English names, and the one that it usually means. */
    private record Shared(Pattern family, String usual) {}

    private static final Map<String, Shared> SHARED = shared();

    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(ImmutableSortedSet.toImmutableSortedSet(Comparator.naturalOrder()));

    /** As in "All prices in CAD", but not beside an amount, where it sets that one apart. */
    private static final Pattern STATED_CODE =
            Pattern.compile("(?<![\\p{L}\\d$]|[\\d$] )[A-Z]{3}(?![\\p{L}\\d$]| [\\d$])");

    private static final Pattern STATED_NAME =
            Pattern.compile(" in (?:\\p{Lu}\\p{L}++ )?(\\p{Lu}\\p{L}++) (?:[Dd]ollars|[Pp]esos)");

    /** Each currency in use, by its code and by the word before its noun, in lower case. */
    private static final Supplier<Map<String, Unit>> BY_WORD = Suppliers.memoize(Currencies::indexWords);

    private Currencies() {}

    private static Map<String, Shared> shared() {
        Shared dollar = new Shared(Pattern.compile("Dollar|Peso"), "USD");
        Shared rupee = new Shared(Pattern.compile("Rupee"), "INR");
        return ImmutableMap.of(
                "$",
                dollar,
                "dollar",
                dollar,
                "£",
                new Shared(Pattern.compile("Pound"), "GBP"),
                "¥",
                new Shared(Pattern.compile("Yen|Yuan"), "JPY"),
                "Rs.",
                rupee,
                "₨",
                rupee,
                "rupee",
                rupee,
                "kr.",
                new Shared(Pattern.compile("Kr[oó]n"), ""));
    }

    /** The currency of an ISO 4217 code. */
    public static Unit of(String code) {
        return new Unit(code, DIMENSION + code, 1, 0);
    }

    /** Money of a sign or name that tells no one currency. */
    public static Unit unnamed(String sign) {
        return of(sign);
    }

    public static boolean isCode(String text) {
        return CODES.contains(text);
    }

    /** Whether a unit is a sign such as {@code $}, which that currency uses too. */
    public static boolean mayMean(Unit sign, Unit currency) {
        Shared shared = SHARED.get(sign.symbol());
        String code = currency.isMoney() ? currency.dimension().substring(DIMENSION.length()) : "";
        return shared != null
                && isCode(code)
                && (code.equals(shared.usual())
                        || shared.family()
                                .matcher(Currency.getInstance(code).getDisplayName(Locale.ENGLISH))
                                .find());
    }

    /** The sign as one of the first of these currencies that uses it; or else as it is. */
    public static Unit following(Unit sign, List<Unit> currencies) {
        return !SHARED.containsKey(sign.symbol())
                ? sign
                : currencies.stream()
                        .filter(currency -> mayMean(sign, currency))
                        .findFirst()
                        .map(currency -> new Unit(sign.symbol(), currency.dimension(), 1, 0))
                        .orElse(sign);
    }

    /** Whether a text names another currency with the same sign, by its code or as "Canadian". */
    static boolean namesOther(String text, Unit sign) {
        return SHARED.containsKey(sign.symbol())
                && Names.words(text).stream()
                        .flatMap(word -> Stream.ofNullable(BY_WORD.get().get(word)))
                        .anyMatch(other -> mayMean(sign, other) && !sign.isConvertibleTo(other));
    }

    private static Map<String, Unit> indexWords() {
        Map<String, Unit> byWord = new HashMap<>();
        for (String country : Locale.getISOCountries()) {
            Currency currency = Currency.getInstance(new Locale("", country));
            if (currency != null) {
                List<String> name = Names.words(currency.getDisplayName(Locale.ENGLISH));
                byWord.put(currency.getCurrencyCode().toLowerCase(Locale.ROOT), of(currency.getCurrencyCode()));
                byWord.putIfAbsent(name.get(Math.max(0, name.size() - 2)), of(currency.getCurrencyCode()));
            }
        }
        return byWord;
    }

    /** What a page's shared signs mean: the one currency that it names by itself, and then those of these countries. */
    static List<Unit> ofPage(String text, List<String> countries) {
        Stream<String> named = statedNames(text).stream()
                .flatMap(name -> Stream.ofNullable(BY_WORD.get().get(Names.phrase(name))))
                .map(Unit::symbol);
        Set<String> stated = Stream.concat(named, statedCodes(text).stream())
                .filter(code ->
                        isCode(code) && SHARED.keySet().stream().anyMatch(sign -> mayMean(unnamed(sign), of(code))))
                .collect(Collectors.toSet());
        Stream<String> ofCountries = countries.stream()
                .filter(Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2)::contains)
                .flatMap(country -> Stream.ofNullable(Currency.getInstance(new Locale("", country))))
                .map(Currency::getCurrencyCode);
        return Stream.concat(stated.size() == 1 ? stated.stream() : Stream.empty(), ofCountries)
                .map(Currencies::of)
                .toList();
    }

    private static List<String> statedNames(String text) {
        List<String> names = new ArrayList<>();
        if (text.contains("ollars") || text.contains("esos")) {
            Matcher name = STATED_NAME.matcher(text);
            for (int at = text.indexOf(" in "); at >= 0; at = text.indexOf(" in ", at + 1)) {
                if (name.region(at, text.length()).lookingAt()) {
                    names.add(name.group(1));
                }
            }
        }
        return names;
    }

    /** The pattern is slow on a whole page, so it is tried only at three capitals. */
    private static Set<String> statedCodes(String text) {
        Set<String> codes = new HashSet<>();
        Matcher code = STATED_CODE.matcher(text).useTransparentBounds(true);
        for (int at = 0, capitals = 0; at < text.length(); at++) {
            capitals = Ascii.isUpperCase(text.charAt(at)) ? capitals + 1 : 0;
            if (capitals == 3 && code.region(at - 2, text.length()).lookingAt()) {
                codes.add(code.group());
            }
        }
        return codes;
    }

    /** The unit of a sign that several currencies use, if it is one. */
    public static Optional<Unit> sharedSign(String sign) {
        return Optional.ofNullable(SHARED.get(sign))
                .map(shared -> new Unit(sign, DIMENSION + (shared.usual().isEmpty() ? sign : shared.usual()), 1, 0));
    }

    static void addEnglish(NumberWords words) {
        for (String row : SPELLINGS.lines().toList()) {
            List<String> cells = Splitter.on(',').splitToList(row);
            cells.forEach(spelling -> add(words, spelling, of(cells.get(0))));
        }
        SHARED.keySet().forEach(sign -> add(words, sign, sharedSign(sign).orElseThrow()));
        CODES.forEach(code -> words.code(code, of(code)));
    }

    private static void add(NumberWords words, String spelling, Unit currency) {
        if (spelling.matches("[a-z. ]{3,}[a-z]|yen")) {
            words.unit(spelling, currency);
            words.unit(spelling + "s", currency);
        } else {
            words.unitOnEitherSide(spelling, currency);
        }
    }
}
