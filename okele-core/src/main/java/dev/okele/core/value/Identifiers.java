package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.net.InternetDomainName;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises web and e-mail addresses, phone numbers and long codes, and tells when two spellings are one. */
public final class Identifiers {
    /** A bare host needs a closing part of letters in lower case, which "St.Ives" and "1.2" lack. */
    private static final Pattern WEB = Pattern.compile(
            "(?:(?i:https?)://(?:(?i:www)\\.)?([^\\s/?#]++)|(?:(?i:www)\\.)?((?:[\\p{L}\\d-]++\\.)++[a-z]{2,24})(?![^/?#:]))(\\S*+)");

    private static final Pattern EMAIL =
            Pattern.compile("(?:mailto:)?([\\p{L}\\d._%+'-]++@(?:[\\p{L}\\d-]++\\.)++\\p{L}{2,24})(?:\\?\\S*+)?");

    /** A phone number, an ISBN or the like, whose groups mean nothing. */
    private static final Pattern GROUPED = Pattern.compile("(?:tel:)?\\+?\\(?\\d[\\d ()/‐-]{7,30}[\\dXx]");

    private static final String GROUPED_STARTS = "0123456789+(t";
    private static final int FEWEST_GROUPED_DIGITS = 9;
    private static final CharMatcher BOUND_SIGNS = CharMatcher.anyOf("<>≤≥");

    private Identifiers() {}

    public static boolean isWebAddress(String text) {
        return text.indexOf('.') > 0 && text.indexOf(' ') < 0 && web(text).isPresent();
    }

    /** A bare host must end in a top-level domain, which "Node.js" and "map.pdf" do not. */
    private static Optional<Matcher> web(String text) {
        Matcher web = WEB.matcher(text);
        if (!web.matches()) {
            return Optional.empty();
        }
        String host = web.group(2);
        return host == null
                        || web.start(2) > 0
                        || host.endsWith(".example")
                        || (InternetDomainName.isValid(host)
                                && InternetDomainName.from(host).hasRegistrySuffix())
                ? Optional.of(web)
                : Optional.empty();
    }

    /** The address that a text or a {@code mailto:} link is. */
    public static Optional<String> email(String text) {
        Matcher email = EMAIL.matcher(text);
        return text.indexOf('@') > 0 && email.matches() ? Optional.of(email.group(1)) : Optional.empty();
    }

    public static boolean isGroupedDigits(String text) {
        return text.length() >= FEWEST_GROUPED_DIGITS
                && GROUPED_STARTS.indexOf(text.charAt(0)) >= 0
                && CharMatcher.inRange('0', '9').countIn(text) >= FEWEST_GROUPED_DIGITS
                && GROUPED.matcher(text).matches();
    }

    /**
     * Equal for two spellings of one text. An address loses its scheme, "www." and closing slash, and a phone number or code its
     * grouping. Any other text has its {@link Names#key}, with any sign of a bound.
     */
    public static String key(String text) {
        if (text.indexOf('.') > 0 && text.indexOf(' ') < 0) {
            Matcher web = web(text).orElse(null);
            if (web != null) {
                return web.group(web.group(1) != null ? 1 : 2).toLowerCase(Locale.ROOT)
                        + CharMatcher.is('/').trimTrailingFrom(web.group(3));
            }
            Optional<String> email = email(text);
            if (email.isPresent()) {
                return email.get().toLowerCase(Locale.ROOT);
            }
        }
        if (isGroupedDigits(text)) {
            return CharMatcher.anyOf("0123456789Xx")
                    .retainFrom(text.replace("(0)", ""))
                    .toLowerCase(Locale.ROOT);
        }
        return !text.isEmpty() && BOUND_SIGNS.matches(text.charAt(0))
                ? text.substring(0, text.startsWith("=", 1) ? 2 : 1)
                                .replace("<=", "≤")
                                .replace(">=", "≥")
                        + Names.key(text.replaceFirst("^.=? ?", ""))
                : Names.key(text);
    }
}
