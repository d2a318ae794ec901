package dev.okele.extract.evidence;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Entity;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Booleans;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Identifiers;
import dev.okele.core.verify.Triple;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The objects that are names, as pages in one language would write them. */
final class NameIndex {
    /** A word that more objects share tells none from the others. */
    private static final int MAX_SHARING = 100;

    private static final int LONGEST_ANSWER = 5;

    /** The same objects and values come with every question. */
    private static final BoundedMemo<Map.Entry<String, Language>, Set<String>> KEYS = new BoundedMemo<>(
            500_000, (asked, keys) -> 30 + asked.getKey().length(), asked -> keys(asked.getKey(), asked.getValue()));

    private record IndexedName(Triple triple, String text, List<String> stems) {}

    private final Language language;
    private final SetMultimap<List<String>, Triple> byStems = LinkedHashMultimap.create();
    private final Map<String, Set<Integer>> lengthsByFirstStem = new HashMap<>();
    private final SetMultimap<String, Triple> byKey = LinkedHashMultimap.create();
    private final ListMultimap<String, IndexedName> byStem = ArrayListMultimap.create();

    /** @param names each triple's names for its object */
    NameIndex(Map<Triple, List<String>> names, Language language) {
        this.language = language;
        names.forEach((triple, texts) -> texts.forEach(text -> add(triple, text)));
    }

    private void add(Triple triple, String text) {
        Stems words = Stems.of(text, language);
        if (words.size() > 0) {
            byStems.put(words.all(), triple);
            lengthsByFirstStem
                    .computeIfAbsent(words.all().get(0), unused -> new HashSet<>())
                    .add(words.size());
            keys(text).forEach(key -> byKey.put(key, triple));
            IndexedName name = new IndexedName(triple, text, words.all());
            words.all().forEach(stem -> byStem.put(stem, name));
        }
    }

    /** Every place where a name stands in a text. */
    List<ObjectMatcher.Occurrence> in(Stems words) {
        List<ObjectMatcher.Occurrence> found = new ArrayList<>();
        for (int start = 0; start < words.size(); start++) {
            for (int length : lengthsByFirstStem.getOrDefault(words.all().get(start), Set.of())) {
                int end = start + length;
                for (Triple triple : end > words.size() ? Set.<Triple>of() : byStems.get(words.slice(start, end))) {
                    found.add(new ObjectMatcher.Occurrence(triple, start, end));
                }
            }
        }
        return found;
    }

    /** Those that a text is, in any spelling or number. */
    Set<Triple> exactly(String text) {
        Set<Triple> found = new LinkedHashSet<>();
        for (String key : keys(text)) {
            if (byKey.containsKey(key)) {
                found.addAll(byKey.get(key));
            }
        }
        return found;
    }

    private Set<String> keys(String text) {
        return KEYS.get(Map.entry(text, language));
    }

    private static Set<String> keys(String text, Language language) {
        ImmutableSet.Builder<String> keys = ImmutableSet.<String>builder()
                .add(Stems.of(text, language).key(), NameKeys.key(text), Identifiers.key(text));
        if (text.length() <= LONGEST_ANSWER) {
            // One key for all the ways to say yes, and one for no.
            Booleans.read(text, language).ifPresent(isYes -> keys.add("?" + isYes));
        }
        return keys.build();
    }

    /** Those that reach the paper's Jaccard similarity with a text, unless it denies them or has another qualifier. */
    List<Triple> similar(String text) {
        Stems words = Stems.of(Brackets.without(text), language);
        return words.all().stream()
                .map(byStem::get)
                .filter(names -> names.size() <= MAX_SHARING)
                .flatMap(List::stream)
                .filter(name -> isSimilar(words, name)
                        && !words.hasAny(WordList.NEGATIONS, 0, words.size())
                        && !isNamesake(name.text(), text))
                .map(IndexedName::triple)
                .toList();
    }

    /** Two names in a script without spaces share characters far more easily than words. */
    private static boolean isSimilar(Stems words, IndexedName name) {
        boolean isInside =
                words.indexOf(name.stems()) >= 0 || Collections.indexOfSubList(name.stems(), words.all()) >= 0;
        return words.jaccard(name.stems())
                >= (isInside || !Scripts.hasUnspaced(name.text()) ? Stems.SIMILAR : 2 * Stems.SIMILAR);
    }

    /** As "Corrowen (river)" is of "Corrowen (town)". */
    private static boolean isNamesake(String name, String text) {
        return !Brackets.inside(name).isEmpty()
                && new NameMatcher(Entity.builder(name).label(name).build()).compare(text)
                        == NameMatcher.Likeness.DOUBTFUL;
    }
}
