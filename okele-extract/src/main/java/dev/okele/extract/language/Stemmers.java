package dev.okele.extract.language;

import dev.okele.core.value.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.bg.BulgarianStemFilter;
import org.apache.lucene.analysis.bn.BengaliNormalizationFilter;
import org.apache.lucene.analysis.bn.BengaliStemFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.cz.CzechStemFilter;
import org.apache.lucene.analysis.de.GermanLightStemFilter;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.el.GreekStemFilter;
import org.apache.lucene.analysis.es.SpanishLightStemFilter;
import org.apache.lucene.analysis.fa.PersianStemFilter;
import org.apache.lucene.analysis.fr.FrenchMinimalStemFilter;
import org.apache.lucene.analysis.gl.GalicianMinimalStemFilter;
import org.apache.lucene.analysis.hi.HindiNormalizationFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.hu.HungarianLightStemFilter;
import org.apache.lucene.analysis.it.ItalianLightStemFilter;
import org.apache.lucene.analysis.lv.LatvianStemFilter;
import org.apache.lucene.analysis.no.NorwegianLightStemFilter;
import org.apache.lucene.analysis.pt.PortugueseLightStemFilter;
import org.apache.lucene.analysis.ru.RussianLightStemFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.sv.SwedishLightStemFilter;
import org.apache.lucene.analysis.te.TeluguStemFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.jspecify.annotations.Nullable;

/** Lucene's stemmers by language: where it has one, a light one, which takes off inflections and leaves derivations apart. */
final class Stemmers {
    private static final Pattern FINAL_VOWELS = Pattern.compile("(?<=\\p{L}{3})[aeiouyаеиіоуыьэюя]{1,2}$");

    private Stemmers() {}

    /** It takes a word in lower case, and is thread-safe. */
    static UnaryOperator<String> of(String language) {
        UnaryOperator<TokenStream> filter = filter(language);
        if (filter == null) {
            // In the languages that are left, such as Polish and Ukrainian, most endings are vowels.
            return word -> FINAL_VOWELS.matcher(Names.key(word)).replaceFirst("");
        }
        Analyzer analyzer = new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                KeywordTokenizer word = new KeywordTokenizer();
                return new TokenStreamComponents(word, filter.apply(word));
            }
        };
        // A name may itself end like an inflection, which only its bare form would lose.
        return word -> stem(analyzer, stem(analyzer, word));
    }

    private static String stem(Analyzer analyzer, String word) {
        try (TokenStream stems = analyzer.tokenStream("", word)) {
            CharTermAttribute stem = stems.addAttribute(CharTermAttribute.class);
            stems.reset();
            String first = stems.incrementToken() && !stem.isEmpty() ? stem.toString() : word;
            stems.end();
            return first;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static @Nullable UnaryOperator<TokenStream> filter(String language) {
        return switch (language) {
            case "ar" -> words -> new ArabicStemFilter(new ArabicNormalizationFilter(words));
            case "bg" -> BulgarianStemFilter::new;
            case "bn" -> words -> new BengaliStemFilter(new BengaliNormalizationFilter(words));
            case "cs", "sk" -> CzechStemFilter::new;
            case "de" -> GermanLightStemFilter::new;
            case "el" -> words -> new GreekStemFilter(new GreekLowerCaseFilter(words));
            case "es" -> SpanishLightStemFilter::new;
            case "fa" -> words -> new PersianStemFilter(new ArabicNormalizationFilter(words));
            case "fr" -> FrenchMinimalStemFilter::new;
            case "gl" -> GalicianMinimalStemFilter::new;
            case "hi" -> words -> new HindiStemFilter(new HindiNormalizationFilter(words));
            case "hu" -> HungarianLightStemFilter::new;
            case "it" -> ItalianLightStemFilter::new;
            case "lv" -> LatvianStemFilter::new;
            case "nb", "nn", "no" -> NorwegianLightStemFilter::new;
            case "pt" -> PortugueseLightStemFilter::new;
            case "ru" -> RussianLightStemFilter::new;
            case "sv" -> SwedishLightStemFilter::new;
            case "te" -> TeluguStemFilter::new;
            case "bs", "hr", "sr" -> snowball("Serbian");
            case "ca" -> snowball("Catalan");
            case "da" -> snowball("Danish");
            case "et" -> snowball("Estonian");
            case "eu" -> snowball("Basque");
            case "fi" -> snowball("Finnish");
            case "hy" -> snowball("Armenian");
            case "lt" -> snowball("Lithuanian");
            case "ne" -> snowball("Nepali");
            case "nl" -> snowball("Dutch");
            case "ro" -> snowball("Romanian");
            case "ta" -> snowball("Tamil");
            case "tr" -> snowball("Turkish");
            default -> null;
        };
    }

    private static UnaryOperator<TokenStream> snowball(String name) {
        return words -> new SnowballFilter(words, name);
    }
}
