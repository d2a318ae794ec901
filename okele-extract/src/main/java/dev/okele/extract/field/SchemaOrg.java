package dev.okele.extract.field;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableListMultimap;
import dev.okele.core.page.Key;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is known of the schema.org vocabulary. */
public final class SchemaOrg {
    public static final String BASE = "http://schema.org/";

    private static final Pattern SITE = Pattern.compile("(?i)(?:https?:)?(?://)?(?:www\\.)?schema\\.org(?:/++|$)");
    private static final Pattern LANGUAGE_TAG = Pattern.compile("[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,3}");
    private static final Pattern COUNTRY_CODE = Pattern.compile("[A-Z]{2}");

    /** Plain words for the properties whose names are its own jargon. */
    private static final ImmutableListMultimap<String, String> GLOSSES = ImmutableListMultimap.<String, String>builder()
            .putAll("actor", "cast member", "cast", "starring")
            .putAll("addressCountry", "country")
            .putAll("addressLocality", "locality", "city", "town")
            .putAll("addressRegion", "region", "state", "province")
            .putAll("alumniOf", "alma mater", "educated at")
            .putAll("byArtist", "artist", "performer")
            .putAll("containedInPlace", "located in")
            .putAll("countryOfOrigin", "country")
            .putAll("datePublished", "publication date", "release date")
            .putAll("duration", "runtime", "running time", "length")
            .putAll("foundingDate", "inception", "formation date", "established")
            .putAll("jobTitle", "occupation")
            .putAll("musicBy", "composer", "music composer")
            .putAll("nationality", "citizenship", "country of citizenship")
            .putAll("worksFor", "employer")
            .build();

    private SchemaOrg() {}

    /** One spelling for its terms, which pages write with either scheme, with "www" or with neither. */
    public static String canonical(String iri) {
        Matcher site = SITE.matcher(iri);
        return site.lookingAt() ? BASE + iri.substring(site.end()) : iri;
    }

    static List<String> glosses(String iri) {
        return GLOSSES.get(iri.substring(CharMatcher.anyOf("/#:").lastIndexIn(iri) + 1));
    }

    /** The English name that a term's language tag or country code stands for, if it has one. */
    public static Optional<String> decode(Key key, String code) {
        String path = key instanceof Key.Term term ? Ascii.toLowerCase(term.path()) : "";
        String name = code;
        if (path.contains("language") && LANGUAGE_TAG.matcher(code).matches()) {
            Locale tag = Locale.forLanguageTag(code.replace('_', '-'));
            String language = tag.getDisplayLanguage(Locale.ENGLISH);
            name = language.equals(tag.getLanguage()) ? code : language;
        } else if ((path.contains("country") || path.contains("nationality"))
                && COUNTRY_CODE.matcher(code).matches()) {
            name = Locale.forLanguageTag("und-" + code).getDisplayCountry(Locale.ENGLISH);
        }
        return name.equals(code) ? Optional.empty() : Optional.of(name);
    }
}
