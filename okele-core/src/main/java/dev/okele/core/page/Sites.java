package dev.okele.core.page;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which site a page belongs to. */
public final class Sites {
    private static final Pattern HOST =
            Pattern.compile("(?:[a-zA-Z][a-zA-Z0-9+.-]*:)?//(?:[^/?#@]*@)?(\\[[^\\]]+]|[^/?#:]+)(?::(\\d+))?");
    private static final Pattern VARIANT_PREFIX = Pattern.compile("^(?:www\\d?|m|mobile|amp)\\.(?=.*\\.)");

    private Sites() {}

    /**
     * The site of an address: its host in lower case, less any {@code www.} or mobile prefix and default port. An
     * address without a host, such as the path of a saved page, belongs to its first folder.
     */
    public static String of(String url) {
        int plainEnd = endOfPlainHost(url);
        if (plainEnd > 0) {
            return withoutVariant(url.substring(url.indexOf('/') + 2, plainEnd));
        }
        Matcher host = HOST.matcher(url);
        if (!host.lookingAt()) {
            int slash = url.indexOf('/');
            return slash > 0 ? withoutVariant(url.substring(0, slash)) : ".";
        }
        String port = host.group(2);
        String name = withoutVariant(host.group(1));
        return port == null || port.equals("80") || port.equals("443") ? name : name + ":" + port;
    }

    /** Whether a text is an address with a host. */
    public static boolean isUrl(String text) {
        return endOfPlainHost(text) > 0
                || (text.contains("//") && HOST.matcher(text).lookingAt());
    }

    /** Every hit and claim is asked for its site, and most addresses need no pattern. Gives -1 for the others. */
    private static int endOfPlainHost(String url) {
        int start = url.startsWith("https://") || url.startsWith("http://") ? url.indexOf('/') + 2 : url.length();
        for (int at = start; at < url.length(); at++) {
            char c = url.charAt(at);
            if (c == '/' || c == '?' || c == '#' || c == ':' || c == '@' || c == '[') {
                return c == '/' && at > start ? at : -1;
            }
        }
        return -1;
    }

    private static String withoutVariant(String host) {
        String name = (host.endsWith(".") ? CharMatcher.is('.').trimTrailingFrom(host) : host).toLowerCase(Locale.ROOT);
        boolean mayVary = name.startsWith("www")
                || name.startsWith("m.")
                || name.startsWith("mobile.")
                || name.startsWith("amp.");
        return mayVary ? VARIANT_PREFIX.matcher(name).replaceFirst("") : name;
    }
}
