package dev.okele.extract.web;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.escape.Escaper;
import com.google.common.net.InternetDomainName;
import com.google.common.net.PercentEscaper;
import java.net.IDN;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.URIUtils;

/** Reads web addresses as pages, engines and people write them. */
final class Addresses {
    private static final Pattern HTTP = Pattern.compile(
            "(?is)(https?)://([^/?#@:\\[\\]\\s]++|\\[[0-9a-f:.]++])(?::(\\d{1,5}))?([/?][^#]*+)?(?:#.*+)?");
    private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Escaper ILLEGAL = new PercentEscaper("-._~!$&'()*+,;=:@/?%", false);
    private static final int LONGEST = 4000;
    private static final int LAST_PORT = 65_535;

    private Addresses() {}

    /** The address in ASCII and without its fragment; empty unless it is an HTTP address without a password. */
    static Optional<URI> parse(String text) {
        Matcher parts = HTTP.matcher(text.strip());
        if (text.length() > LONGEST || !parts.matches()) {
            return Optional.empty();
        }
        try {
            String scheme = Ascii.toLowerCase(parts.group(1));
            int port = parts.group(3) == null ? defaultPort(scheme) : Integer.parseInt(parts.group(3));
            String rest = Strings.nullToEmpty(parts.group(4));
            URI address = URI.create(scheme + "://" + Ascii.toLowerCase(IDN.toASCII(parts.group(2)))
                    + (port == defaultPort(scheme) ? "" : ":" + port)
                    + (rest.startsWith("/") ? "" : "/") + escape(rest));
            if (address.getHost() == null || port < 1 || port > LAST_PORT) {
                return Optional.empty();
            }
            // A path through ".." would slip past robots.txt.
            return Optional.of(address.getRawPath().contains("/..") ? address.normalize() : address);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    /** Where a {@code Location} header leads. */
    static Optional<URI> resolve(URI base, String reference) {
        try {
            return parse(reference)
                    .or(() -> parse(URIUtils.resolve(base, escape(reference.replaceFirst("#.*", "")))
                            .toString()));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    /**
     * The key under which hosts share their rate limits. The hosts of one registered domain are usually one operator's, and
     * Wikimedia's limits span them.
     */
    static String hostGroup(URI address) {
        String host = address.getHost();
        return InternetDomainName.isValid(host) && InternetDomainName.from(host).isUnderPublicSuffix()
                ? InternetDomainName.from(host).topPrivateDomain().toString()
                : address.getRawAuthority();
    }

    private static int defaultPort(String scheme) {
        return scheme.equals("https") ? 443 : 80;
    }

    private static String escape(String text) {
        return ILLEGAL.escape(BARE_PERCENT.matcher(text).replaceAll("%25"));
    }
}
