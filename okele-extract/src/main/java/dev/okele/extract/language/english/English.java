package dev.okele.extract.language.english;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.Grammar;
import dev.okele.extract.grammar.Kinship;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** English: its word lists, its endings, WordNet's synonyms, and a grammar of rules. */
public final class English implements Language, Grammar {
    private static final int SHORTEST_STEM = 3;
    private static final Set<String> ENDINGS = Set.of(
            "", "s", "e", "es", "ed", "er", "ers", "or", "ors", "ing", "ings", "ion", "ions", "ation", "ment", "y",
            "ies", "al");
    private static final Set<String> DOUBLING_ENDINGS = Set.of("ed", "ing", "er", "ers");
    private static final List<String> PAST_ENDINGS = List.of("ed", "en", "orn", "own", "awn", "lt", "ade");
    private static final List<String> LONG_PLURALS = List.of("sses", "ches", "shes", "xes");

    private final Map<WordList, Set<String>> lists;

    public English(Map<WordList, Set<String>> lists) {
        this.lists = Maps.immutableEnumMap(lists);
    }

    @Override
    public String code() {
        return "en";
    }

    @Override
    public Set<String> words(WordList list) {
        return lists.getOrDefault(list, Set.of());
    }

    /** By its ending alone, so it may be no word: compare it only with other results of this method. */
    @Override
    public String singular(String word) {
        if (word.length() > 3 && word.endsWith("ie")) {
            return word.substring(0, word.length() - 2) + "y";
        }
        if (word.length() < 3 || !word.endsWith("s") || word.endsWith("ss")) {
            return word;
        }
        if (word.length() > 4 && word.endsWith("ies")) {
            return word.substring(0, word.length() - 3) + "y";
        }
        return word.substring(
                0, word.length() - (word.endsWith("es") && LONG_PLURALS.stream().anyMatch(word::endsWith) ? 2 : 1));
    }

    /** "Directed" and "director" do, but not "county" and "country". */
    @Override
    public boolean shareStem(String first, String second) {
        if (!first.regionMatches(0, second, 0, SHORTEST_STEM)) {
            return first.equals(second);
        }
        int shared = Strings.commonPrefix(first, second).length();
        for (int stem = shared; stem >= Math.max(SHORTEST_STEM, shared - 2); stem--) {
            if (endsAt(first, stem) && endsAt(second, stem)) {
                return true;
            }
        }
        return false;
    }

    /** A stem may double its last letter before an ending: "planning". */
    private static boolean endsAt(String word, int stem) {
        return ENDINGS.contains(word.substring(stem))
                || (word.length() > stem + 2
                        && word.charAt(stem) == word.charAt(stem - 1)
                        && DOUBLING_ENDINGS.contains(word.substring(stem + 1)));
    }

    @Override
    public boolean isSynonym(String written, String named) {
        Set<String> synonyms = Thesaurus.synonyms(named);
        return synonyms.contains(written)
                || synonyms.contains(singular(written))
                || (Iterables.any(PAST_ENDINGS, written::endsWith)
                        && Thesaurus.nounsOf(written).contains(named));
    }

    @Override
    public boolean areConverse(
            List<String> first,
            List<String> second) { // A bare "Designed" often stands for "designed by", so one of the two must mark its
        // direction.
        return voice(first) * voice(second) < 0
                && Stream.of(first, second).anyMatch(words -> Set.of("of", "by").contains(words.get(words.size() - 1)));
    }

    /** 1 where the object has the role ("owner", "owned by"), -1 where the subject has it ("owner of", "owned"), else 0. */
    private static int voice(List<String> words) {
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        if (last.equals("of")) { // "Made of" and "composed of" have no converse.
            return words.size() > 1 && isPast(words.get(words.size() - 2)) ? 0 : -1;
        }
        if (last.equals("by")) {
            return 1;
        }
        return last.isEmpty() || WordClass.isFunctionWord(WordClass.maskOf(last)) || last.endsWith("ing")
                ? 0
                : isPast(last) ? -1 : 1;
    }

    private static boolean isPast(String word) {
        return WordClass.PAST_VERB.isIn(WordClass.maskOf(word))
                || word.equals("made")
                || (word.length() > 4 && word.endsWith("ed") && !word.endsWith("eed"));
    }

    /** Initials and abbreviations such as "St." end no sentence. */
    @Override
    public List<Integer> sentenceEnds(String line) {
        if (!line.isBlank() && !Tokeniser.mayHaveSeveralSentences(line)) {
            return List.of(line.length());
        }
        List<Tokens> sentences = Tokeniser.sentences(line, new Span(0, line.length()));
        return IntStream.rangeClosed(1, sentences.size())
                .mapToObj(next -> next < sentences.size() ? sentences.get(next).start(0) : line.length())
                .toList();
    }

    @Override
    public AnalysedProse analyse(PageContent page, List<Passage> passages) {
        return new EnglishProse(page.text(), passages, page.values());
    }

    @Override
    public String nameKey(String name) {
        return PhraseFinder.keyOf(name);
    }

    @Override
    public Optional<String> indexWord(String name) {
        return KnownNameFinder.indexWord(name);
    }

    @Override
    public CoarseType typeOfNoun(String noun) {
        return WordClass.typeOfNoun(WordClass.maskOf(noun));
    }

    @Override
    public Kinship kinship(List<String> words, String classNoun) {
        return NounKinship.between(words, classNoun);
    }

    @Override
    public List<String> nounPhrase(List<String> words) {
        int end = 0;
        while (end < words.size() && (end == 0 || !endsNounPhrase(words.get(end), words.get(end - 1)))) {
            end++;
        }
        // "A member of" and "a kind of" say nothing of the kind.
        return end == 1 && words.indexOf("of") == 1 ? List.of() : words.subList(0, end);
    }

    /** "located" does in "village located on a hill", but "animated" does not in "1999 animated film". */
    private static boolean endsNounPhrase(String word, String previous) {
        int mask = WordClass.maskOf(word);
        return WordClass.isFunctionWord(mask)
                || WordClass.PAST_VERB.isIn(mask)
                || (word.endsWith("ed") && Names.hasLetter(previous));
    }
}
