package dev.okele.core;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes credentials out of addresses: the user and password, and the parameters of the path, query and fragment that hold a
 * token, key, signature or session id. All else stays as it was written.
 */
public final class Secrets {
    /** The second form is a password with a character that should have been escaped. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?s)([^/]*+//)(?:[^/?#]*|[^/?#:\\[]*+:(?!\\d*+(?:[/?#]|$)).*)@");

    /** In a query or a fragment, a semicolon ends a value only before the next name. */
    private static final Pattern PARAMETER =
            Pattern.compile("([?&;#])([\\w.%\\[\\]~$-]++)=((?:[^&#;]++|;(?![\\w.-]++=))*+)");

    private static final Pattern PATH_PARAMETER = Pattern.compile(";([\\w.-]++)=([^/;]*+)");

    /** ASP.NET's session id or login ticket, where it has no cookie. */
    private static final Pattern PATH_SESSION = Pattern.compile("/\\((?:[ASFX]\\([\\w-]++\\))++\\)(?=/)");

    /** Names are compared in lower case and without punctuation. A token for the next page of a list is no secret. */
    private static final Pattern SECRET_NAME = Pattern.compile("(?!.*(?:page|next|continuation|resumption)).+token"
            + "|.*(?:secret|password|passwd?|userpass|passphrase|passcode|credentials?|sessionid|sessid|jwt|hmac)"
            + "|.*(?:api|access|app|auth|secret|private|client|consumer|developer|licen[cs]e|subscription|session"
            + "|sess|user|account|service|security|resource|rl|ws)key(?:id)?"
            + "|(?:xamz|xgoog|oauth|api|url)(?:signature|sig|verifier)"
            + "|aspsessionid.*|authorization|authcode|accesscode|bearer|pwd?|otp|keypairid|googleaccessid"
            + "|cfid|oscsid|zenid|hdnts|hdnea|samlresponse");

    /** These also name ordinary things, as in {@code session=116} or {@code pass=Furka}. */
    private static final Pattern AMBIGUOUS_NAME = Pattern.compile("token|key|sig|signature|auth|session|sess|sid|pass");

    private static final Pattern ORDINARY_VALUE = Pattern.compile(
            "\\d{0,5}|\\d{4}(?:-\\d{1,4}){1,2}|\\p{Alnum}{1,4}|\\p{Lu}\\p{Ll}++(?:[ _-]\\p{Lu}\\p{Ll}++)*+");

    /** Of those, these often say which page is meant, by a word or a serial number. */
    private static final Pattern ID_NAME = Pattern.compile("key|session|sess|sid");

    private static final Pattern ID_VALUE = Pattern.compile(
            "\\p{Alpha}{0,3}\\d{1,10}|\\p{L}\\p{Ll}{0,14}(?:[ _-](?:\\p{L}\\p{Ll}{0,14}|\\d{1,4})){0,8}");

    /** Beside a user's name, {@code pass} is a password whatever its value. */
    private static final Pattern LOGIN = Pattern.compile("(?i)[?&;](?:user(?:_?name|_?id)?|login|e?mail)=");

    /** These mostly name ordinary things, and hold a secret only where the value is long and random. */
    private static final Pattern COMMON_NAME = Pattern.compile("code|ticket|s|appid|policy");

    private static final Pattern RANDOM_VALUE =
            Pattern.compile("(?=.*\\d)(?=.*\\p{Alpha})(?=.*\\p{Alnum}{12})[\\w./~+=-]{20,}+");

    private static final Pattern JSON_WEB_TOKEN = Pattern.compile("eyJ[\\w-]++\\.[\\w-]*+\\.[\\w.-]++");
    private static final Pattern WORD = Pattern.compile("\\S++");
    private static final CharMatcher AFTER_ADDRESS = CharMatcher.anyOf(":;,.)]>'\"");
    private static final CharMatcher LETTERS_AND_DIGITS =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9'));

    /** How deep addresses within addresses are looked into. */
    private static final int NESTING = 3;

    private Secrets() {}

    /** The address without its credentials. It may also be the path of a saved page. */
    public static String strip(String address) {
        return mayHoldOne(address) ? strip(address, NESTING) : address;
    }

    /** The text, with each address in it {@linkplain #strip stripped}. */
    public static String stripAll(String text) {
        if (!mayHoldOne(text)) {
            return text;
        }
        return WORD.matcher(text).replaceAll(word -> {
            String address = AFTER_ADDRESS.trimTrailingFrom(word.group());
            return Matcher.quoteReplacement(strip(address) + word.group().substring(address.length()));
        });
    }

    /** Each of the texts, as {@link #stripAll(String)} gives it. */
    public static List<String> stripAll(List<String> texts) {
        for (String text : texts) {
            if (mayHoldOne(text)) {
                return texts.stream().map(Secrets::stripAll).toList();
            }
        }
        return List.copyOf(texts);
    }

    /** A service's address without its whole query too, since each service has its own name for a key. */
    public static String stripWithQuery(String address) {
        return strip(address).replaceFirst("(?s)\\?.*", "");
    }

    /** Whether the address has a user name or a password before its host. */
    public static boolean hasUserInfo(String address) {
        return USER_INFO.matcher(address).lookingAt();
    }

    /** Every claim's address and source comes this way, and few need a pattern. */
    private static boolean mayHoldOne(String text) {
        return text.indexOf('=') >= 0 || text.indexOf('@') >= 0 || text.contains("/(");
    }

    private static String strip(String address, int nesting) {
        Matcher user = USER_INFO.matcher(address);
        String open = user.lookingAt() ? user.group(1) + address.substring(user.end()) : address;
        int found = CharMatcher.anyOf("?#").indexIn(open);
        int end = found < 0 ? open.length() : found;
        String path = PATH_PARAMETER
                .matcher(PATH_SESSION.matcher(open.substring(0, end)).replaceAll(""))
                .replaceAll(parameter -> isSecret(parameter.group(1), parameter.group(2), 0)
                        ? ""
                        : Matcher.quoteReplacement(parameter.group()));
        return path + withoutSecretParameters(open.substring(end), nesting);
    }

    private static String withoutSecretParameters(String queryAndFragment, int nesting) {
        StringBuilder kept = new StringBuilder();
        Matcher parameter = PARAMETER.matcher(queryAndFragment);
        boolean isLogin = LOGIN.matcher(queryAndFragment).find();
        int from = 0;
        // Where a first parameter goes, the next one takes over its "?" or "#".
        String opening = "";
        while (parameter.find()) {
            boolean isSecret = isSecret(parameter.group(2), parameter.group(3), nesting)
                    || (isLogin && Ascii.equalsIgnoreCase(parameter.group(2), "pass"));
            opening = append(
                    queryAndFragment.substring(from, isSecret ? parameter.start() : parameter.end()), opening, kept);
            if (isSecret && "?#".contains(parameter.group(1))) {
                opening = parameter.group(1);
            }
            from = parameter.end();
        }
        append(queryAndFragment.substring(from), opening, kept);
        return kept.toString();
    }

    /** Gives the opening that is still to be written. */
    private static String append(String part, String opening, StringBuilder kept) {
        boolean takesOver = !opening.isEmpty() && (part.startsWith("&") || part.startsWith(";"));
        kept.append(takesOver ? opening + part.substring(1) : part);
        return part.isEmpty() ? opening : "";
    }

    private static boolean isSecret(String rawName, String rawValue, int nesting) {
        String name = LETTERS_AND_DIGITS.retainFrom(Ascii.toLowerCase(decoded(rawName)));
        String value = decoded(rawValue);
        return SECRET_NAME.matcher(name).matches()
                || (AMBIGUOUS_NAME.matcher(name).matches()
                        && !ORDINARY_VALUE.matcher(value).matches()
                        && !(ID_NAME.matcher(name).matches()
                                && ID_VALUE.matcher(value).matches()))
                || (COMMON_NAME.matcher(name).matches()
                        && RANDOM_VALUE.matcher(value).matches())
                || JSON_WEB_TOKEN.matcher(value).matches()
                || (nesting > 0 && !strip(value, nesting - 1).equals(value));
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException barePercentSign) {
            return text;
        }
    }
}
