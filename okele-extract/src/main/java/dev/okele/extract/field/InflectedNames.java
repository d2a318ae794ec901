package dev.okele.extract.field;

import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.StemIndex;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.Scripts;
import dev.okele.core.page.Span;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a linked value that a text names in another number or case, so that such fields are tried on the examples. */
final class InflectedNames {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

    private InflectedNames() {}

    /** The first places, up to a limit. English has no stems, and its plurals are left to the {@link Vocabulary}. */
    static List<Span> find(String text, Value value, KnowledgeBase kb, Language language, int limit) {
        if (!(value instanceof EntityValue)
                || language.code().equals(Languages.usual().code())) {
            return List.of();
        }
        List<Span> found = new ArrayList<>();
        for (String name : ShortNames.fullNames(value, kb, language)) {
            List<String> stems = StemIndex.stems(name, language);
            Matcher word = WORD.matcher(text);
            // A stemmer keeps the first letter, and most words fail on that.
            for (int from = 0;
                    !stems.isEmpty() && !Scripts.hasUnspaced(name) && found.size() < limit && word.find(from); ) {
                int start = word.start();
                from = word.end();
                if (text.regionMatches(true, start, name, 0, 1) && goesOn(word, stems, language)) {
                    found.add(new Span(start, word.end()));
                }
            }
        }
        return found;
    }

    /** Whether the words from the one just found on have these stems. If so, the last of them is then the one found. */
    private static boolean goesOn(Matcher word, List<String> stems, Language language) {
        for (int i = 0; i < stems.size(); i++) {
            if ((i > 0 && !word.find()) || !language.stem(word.group()).equals(stems.get(i))) {
                return false;
            }
        }
        return true;
    }
}
