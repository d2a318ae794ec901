package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The digits of one number, with their fraction and exponent.
 *
 * @param bar where the slash of a plain fraction such as {@code 4/5} stands; else -1
 */
record Numeral(BigDecimal amount, int end, int bar) {
    private static final int MAX_DIGITS = 60;
    private static final int MAX_SEPARATORS = 20;
    private static final String VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
    private static final CharMatcher GROUP_SPACES = CharMatcher.anyOf(" '’").precomputed();
    private static final Pattern SPACED_GROUPS = Pattern.compile(
            "\\d{1,3}(?:[ '’]\\d{3}(?![\\d/⁄])){1,20}(?:[.,٫]\\d++)?|\\d\\d?(?:’\\d\\d){1,9}’\\d{3}(?:[.,٫]\\d++)?");
    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{2})*(,\\d{3})+(\\.\\d+)?");
    private static final Pattern POINT_GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+)?");
    private static final Pattern EXPONENT = Pattern.compile(
            "[eE]([+\\-−]?\\d{1,3})\\b| ?[×x*·] ?10(?:\\^|(?=[-−⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))([+\\-−⁻]?[\\d⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})");

    /** Not a part of a date or of a longer series, and no season such as 1990/91. */
    private static final Pattern FRACTION = Pattern.compile("[" + VULGAR
            + "]|[⁰¹²³⁴-⁹]{1,2}[/⁄][₀-₉]{1,2}|(?<![/\\d])[1-9]\\d{0,2}[/⁄][1-9]\\d{0,2}(?![\\d/]|[.,]\\d)");

    static boolean isVulgar(char c) {
        return c >= '¼' && VULGAR.indexOf(c) >= 0;
    }

    /** The number that starts here, in {@linkplain Characters#plain plain} text. */
    static @Nullable Numeral at(String text, int start, boolean decimalComma) {
        Numeral fraction = fraction(text, start);
        if (fraction != null) {
            return fraction;
        }
        int end = endOfDigits(text, start);
        BigDecimal amount = end > start ? amount(text.substring(start, end), decimalComma) : null;
        if (amount == null) {
            return null;
        }
        Numeral part =
                amount.scale() > 0 ? null : fraction(text, " -".indexOf(Characters.at(text, end)) >= 0 ? end + 1 : end);
        if (part != null && part.amount().compareTo(BigDecimal.ONE) < 0) {
            return new Numeral(amount.add(part.amount()), part.end(), -1);
        }
        if ("eE×x*·".indexOf(Characters.at(text, Characters.afterSpace(text, end))) >= 0) {
            Matcher exponent = EXPONENT.matcher(text).region(end, text.length());
            if (exponent.lookingAt()) {
                String power = exponent.group(exponent.group(1) != null ? 1 : 2);
                return new Numeral(
                        amount.scaleByPowerOfTen(Integer.parseInt(Normalizer.normalize(power, Normalizer.Form.NFKC)
                                .replace('−', '-'))),
                        exponent.end(),
                        -1);
            }
        }
        return new Numeral(amount, end, -1);
    }

    /** Where the digits that start here end, with their separators. */
    private static int endOfDigits(String text, int start) {
        int first = ".,".indexOf(Characters.at(text, start)) >= 0 ? start + 1 : start;
        int end = Characters.afterDigits(text, first);
        if (end == first) {
            return start;
        }
        if (GROUP_SPACES.matches(Characters.at(text, end)) && Characters.isDigit(text, end + 1)) {
            Matcher spaced = SPACED_GROUPS.matcher(text).region(start, text.length());
            if (spaced.lookingAt()) {
                return spaced.end();
            }
        }
        for (int marks = 0;
                marks < MAX_SEPARATORS && Characters.isDigit(text, end + 1) && ".,٫".indexOf(text.charAt(end)) >= 0;
                marks++) {
            end = Characters.afterDigits(text, end + 1);
        }
        return end;
    }

    private static @Nullable Numeral fraction(String text, int start) {
        int bar = start;
        while (bar < start + 3 && Characters.isDigit(text, bar)) {
            bar++;
        }
        // The pattern is slow, and most numbers are no fractions.
        if (Characters.at(text, bar) != '/' && Characters.at(text, bar) < '²') {
            return null;
        }
        Matcher fraction = FRACTION.matcher(text).region(start, text.length()).useTransparentBounds(true);
        if (!fraction.lookingAt()) {
            return null;
        }
        List<String> terms = Splitter.on(CharMatcher.anyOf("/⁄"))
                .splitToList(Normalizer.normalize(fraction.group(), Normalizer.Form.NFKC));
        BigDecimal divisor = new BigDecimal(terms.get(1));
        return divisor.signum() == 0
                ? null
                : new Numeral(
                        new BigDecimal(terms.get(0)).divide(divisor, MathContext.DECIMAL32),
                        fraction.end(),
                        bar > start && text.charAt(bar) == '/' ? bar : -1);
    }

    private static @Nullable BigDecimal amount(String written, boolean decimalComma) {
        if (written.length() > MAX_DIGITS) {
            return null;
        }
        String digits = GROUP_SPACES.removeFrom(written);
        if (digits.indexOf('٫') >= 0) {
            return digits.matches("\\d+٫\\d+") ? new BigDecimal(digits.replace('٫', '.')) : null;
        }
        if (digits.indexOf(',') < 0 && digits.indexOf('.') < 0) {
            return new BigDecimal(digits);
        }
        // Only three digits after a separator can be a group, and not where spaces group the others.
        int last = Math.max(digits.lastIndexOf(','), digits.lastIndexOf('.'));
        boolean ungrouped = digits.lastIndexOf(',', last - 1) < 0 && digits.lastIndexOf('.', last - 1) < 0;
        if (ungrouped && (digits.length() - last != 4 || digits.length() < written.length())) {
            return new BigDecimal(digits.replace(',', '.'));
        }
        if (!(ungrouped && decimalComma)
                && digits.indexOf(',') >= 0
                && COMMA_GROUPS.matcher(digits).matches()) {
            return new BigDecimal(digits.replace(",", ""));
        }
        if (!(ungrouped && !decimalComma) && POINT_GROUPS.matcher(digits).matches()) {
            return new BigDecimal(digits.replace(".", "").replace(',', '.'));
        }
        return ungrouped ? new BigDecimal(digits.replace(',', '.')) : null;
    }
}
