package dev.okele.extract.language.neutral;

import com.google.common.collect.Iterables;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * A sentence on a page about one entity, with what came before it under its heading.
 *
 * @param antecedents what the prose has turned to since the topic was last its subject, as {@link UninterpretedWords} lists it
 * @param neighbours the chunks that are about another thing
 */
record ChunkedSentence(NeutralSentence sentence, List<Chunk> chunks, Set<String> antecedents, BitSet neighbours) {
    private static final Chunk EDGE = new Chunk(Chunk.Kind.MARK, 0, 0, "|", "|");
    private static final String LIST_MARKS = ",、/\"“”„«»《》「」";

    /** An index outside the sentence gives a mark. */
    Chunk get(int index) {
        return index >= 0 && index < chunks.size() ? chunks.get(index) : EDGE;
    }

    int size() {
        return chunks.size();
    }

    /** The chunk that has a token. */
    int indexOf(int token) {
        return Iterables.indexOf(chunks, chunk -> token < chunk.to());
    }

    /** Whether an offset of the page's text is in it. */
    boolean covers(int offset) {
        NeutralTokens tokens = sentence.tokens();
        return tokens.start(0) <= offset && offset < tokens.end(tokens.size() - 1);
    }

    /** The chunk at an offset of the page's text; the last one for an offset past the sentence. */
    int indexAt(int offset) {
        return covers(offset) ? indexOf(sentence.tokens().at(offset)) : size() - 1;
    }

    /** Whether the topic is named before anything else that could be the subject. */
    boolean opensWithTopic(Language language) {
        return chunks.stream()
                .filter(chunk -> !chunk.is(Chunk.Kind.MARK) && !chunk.is(Chunk.Kind.FIGURE))
                .filter(chunk -> !chunk.is(Chunk.Kind.FUNCTION_WORD)
                        || language.words(WordList.PRONOUNS).contains(chunk.word()))
                .limit(1)
                .anyMatch(chunk -> chunk.is(Chunk.Kind.TOPIC));
    }

    /** The last chunk before an index that names the topic, or -1. */
    int topicBefore(int index) {
        int before = index - 1;
        while (before >= 0 && !get(before).is(Chunk.Kind.TOPIC)) {
            before--;
        }
        return before;
    }

    /** The first chunk of the list of names that a chunk is in; the chunk itself if it is in none. */
    int listStart(int index, Language language) {
        int start = index;
        for (int before = index - 1; get(index).is(Chunk.Kind.NAME) && before >= 0; before--) {
            Chunk chunk = get(before);
            if (chunk.is(Chunk.Kind.NAME)) {
                start = before;
            } else if (!chunk.isMark(LIST_MARKS)
                    && !language.words(WordList.CONJUNCTIONS).contains(chunk.word())) {
                break;
            }
        }
        return start;
    }

    /** The first chunk of the clause. A remark in brackets, and a comma between names, end none. */
    int clauseStart(int index) {
        int start = index;
        for (int depth = 0; start > 0; start--) {
            Chunk before = get(start - 1);
            if (before.isMark(")）]")) {
                depth++;
            } else if (depth > 0) {
                depth -= before.isMark("(（[") ? 1 : 0;
            } else if (endsClause(start - 1)) {
                break;
            }
        }
        return start;
    }

    /** The chunk after its last. */
    int clauseEnd(int index) {
        int end = index;
        for (int depth = 0; end < size(); end++) {
            if (get(end).isMark("(（[")) {
                depth++;
            } else if (depth > 0) {
                depth -= get(end).isMark(")）]") ? 1 : 0;
            } else if (endsClause(end)) {
                break;
            }
        }
        return end;
    }

    private boolean endsClause(int index) {
        return get(index).endsClause()
                && !(get(index).isMark(",")
                        && get(index - 1).is(Chunk.Kind.NAME)
                        && get(index + 1).is(Chunk.Kind.NAME));
    }

    /** The words in a stretch that are not known to be harmless, less those of remarks in brackets. */
    List<Chunk> words(int from, int to) {
        List<Chunk> words = new ArrayList<>();
        int depth = 0;
        for (Chunk chunk : chunks.subList(from, Math.max(from, to))) {
            depth = Math.max(0, depth + (chunk.isMark("(（[") ? 1 : chunk.isMark(")）]") ? -1 : 0));
            if (depth == 0 && chunk.is(Chunk.Kind.WORD)) {
                words.add(chunk);
            }
        }
        return words;
    }

    /** Whether a chunk is in a remark in brackets that has ended before another. */
    boolean isInRemark(int index, int before) {
        int depth = 0;
        for (int next = index + 1; next < before && depth >= 0; next++) {
            depth += get(next).isMark("(（[") ? 1 : get(next).isMark(")）]") ? -1 : 0;
        }
        return depth < 0;
    }

    /** Whether a stretch has a word of a list. Without spaces, a negation is often joined to the word after it. */
    boolean has(Set<String> listed, int from, int to) {
        for (Chunk chunk : listed.isEmpty() ? List.<Chunk>of() : chunks.subList(from, to)) {
            String word = chunk.word();
            if ((chunk.is(Chunk.Kind.WORD) || chunk.is(Chunk.Kind.FUNCTION_WORD))
                    && (listed.contains(word)
                            || (Scripts.hasUnspaced(word) && Iterables.any(listed, word::contains)))) {
                return true;
            }
        }
        return false;
    }
}
