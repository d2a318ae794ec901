package dev.okele.extract.language;

import com.google.common.base.Suppliers;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.util.ULocale;
import dev.okele.core.language.Scripts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import opennlp.tools.langdetect.Language;
import opennlp.tools.langdetect.LanguageDetectorME;
import opennlp.tools.langdetect.LanguageDetectorModel;

/**
 * Tells a text's language by its script where only one language uses that, and else by Apache OpenNLP's model of 103 languages.
 * The model takes a second to load, which it does when it is first needed. Thread-safe.
 */
final class LanguageDetector {
    private static final String MODEL = "/langdetect-183.bin";

    private static final Set<Integer> SHARED_SCRIPTS =
            Set.of(UScript.LATIN, UScript.CYRILLIC, UScript.ARABIC, UScript.DEVANAGARI);

    /** The model takes all languages to be equally common, so a likelier one wins with this share of the best one's confidence. */
    private static final double CLOSE = 0.7;

    /** Enough to be sure, at a third of the time that all of a sample takes. */
    private static final int CHARACTERS = 500;

    private final Supplier<LanguageDetectorME> model = Suppliers.memoize(LanguageDetector::load);
    private final List<String> common;

    /** {@code common} has the codes of the languages that most pages are in. */
    LanguageDetector(List<String> common) {
        this.common = common;
    }

    Optional<String> detect(String text, String declared) {
        Multiset<Integer> scripts = TreeMultiset.create();
        text.codePoints()
                .filter(Character::isLetter)
                .forEach(letter -> scripts.add(UScript.getScript(letter), Scripts.isUnspaced(letter) ? 3 : 1));
        int script =
                Multisets.copyHighestCountFirst(scripts).stream().findFirst().orElse(UScript.LATIN);
        // Japanese may be mostly in Chinese characters, but Chinese has next to no kana.
        if (script == UScript.HAN
                && 10 * (scripts.count(UScript.HIRAGANA) + scripts.count(UScript.KATAKANA))
                        > scripts.count(UScript.HAN)) {
            return Optional.of("ja");
        }
        // A language with word lists is asked about only if the text lacks those words.
        if (isWrittenIn(declared, script) && !(script == UScript.LATIN && common.contains(declared))) {
            return Optional.of(declared);
        }
        if (!SHARED_SCRIPTS.contains(script)) {
            return Optional.of(ULocale.addLikelySubtags(new ULocale("und_" + UScript.getShortName(script)))
                    .getLanguage());
        }
        Language[] ranked = model.get().predictLanguages(text.substring(0, Math.min(text.length(), CHARACTERS)));
        List<String> close = Stream.of(ranked)
                .takeWhile(language -> language.getConfidence() >= CLOSE * ranked[0].getConfidence())
                .map(language -> ULocale.createCanonical(language.getLang()).getLanguage())
                .toList();
        return Stream.concat(
                        Stream.of(declared).filter(close::contains),
                        Stream.concat(close.stream().filter(common::contains), close.stream()))
                .findFirst();
    }

    private static boolean isWrittenIn(String language, int script) {
        int[] scripts = language.isEmpty() ? null : UScript.getCode(new ULocale(language));
        return scripts != null && Ints.contains(scripts, script);
    }

    private static LanguageDetectorME load() {
        try (InputStream model =
                Resources.getResource(LanguageDetector.class, MODEL).openStream()) {
            return new LanguageDetectorME(new LanguageDetectorModel(model));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
