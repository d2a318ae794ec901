package dev.okele.graph.rdf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One resource's names or descriptions, ranked by language. Foreign ones are kept only while there is no other. */
final class PreferredTexts {
    private static final Comparator<Text> BEST_FIRST = Comparator.comparing(Text::isAlias)
            .thenComparingInt(Text::languageRank)
            .thenComparingInt(Text::preference)
            .thenComparing(Text::text);

    record Text(String text, boolean isAlias, int languageRank, int preference) {}

    private final List<Text> texts = new ArrayList<>(1);
    private boolean readable;

    void add(Text text, boolean foreign) {
        if (!foreign && !readable) {
            texts.clear();
            readable = true;
        }
        if (!foreign || !readable) {
            texts.add(text);
        }
    }

    List<String> bestFirst() {
        return texts.size() == 1
                ? List.of(texts.get(0).text())
                : texts.stream().sorted(BEST_FIRST).map(Text::text).distinct().toList();
    }
}
