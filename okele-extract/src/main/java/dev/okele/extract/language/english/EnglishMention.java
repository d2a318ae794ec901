package dev.okele.extract.language.english;

import com.google.common.base.CharMatcher;
import dev.okele.core.page.Span;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.FeatureHasher;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A mention among the tokens of its sentence.
 *
 * @param roles those of all the sentence's tokens
 */
@SuppressWarnings("ArrayRecordComponent") // Shared by a sentence's mentions, and never compared.
record EnglishMention(Tokens tokens, DiscourseRole[] roles, int sentence, ValuePhrase phrase, TopicNames topic)
        implements ProseMention {
    private static final int CUE_REACH = 14;

    @Override
    public Span span() {
        return new Span(tokens.start(phrase.from()), tokens.end(phrase.to() - 1));
    }

    @Override
    public String text() {
        return tokens.text(phrase.from(), phrase.to());
    }

    @Override
    public boolean isAside() {
        return role() == DiscourseRole.ASIDE;
    }

    @Override
    public Optional<Cue> cue() {
        return CueFinder.find(this);
    }

    /** A person's surname, or an acronym in brackets. */
    @Override
    public List<String> shortForms() {
        if (!phrase.isMain() || phrase.kind() != ValuePhrase.Kind.NAME || phrase.length() < 2) {
            return List.of();
        }
        int next = phrase.to();
        if (tokens.is(next, "(") && tokens.is(next + 2, ")")) {
            String acronym = tokens.text(next + 1, next + 2);
            if (CharMatcher.inRange('A', 'Z').countIn(acronym) > 1) {
                return List.of(PhraseFinder.keyOf(acronym));
            }
        }
        return NameTypeRules.typeOf(tokens, phrase) == CoarseType.PERSON
                ? List.of(PhraseFinder.keyOf(tokens.word(next - 1)))
                : List.of();
    }

    @Override
    public Map<CoarseType, Double> typeVotes() {
        return NameTypeRules.votes(tokens, phrase);
    }

    @Override
    public void addFeatures(FeatureHasher features) {
        ContextFeatures.add(this, features);
    }

    DiscourseRole role() {
        return roles[phrase.from()];
    }

    /** The first token of the list of names that this ends; its own first if it is in none. */
    int listStart() {
        int start = phrase.from();
        while (phrase.kind() == ValuePhrase.Kind.NAME) {
            int before = tokens.isAny(start - 1, "the", "\"") ? start - 2 : start - 1;
            int separator = before;
            before -= tokens.isAny(before, "and", "or") ? 1 : 0;
            before -= tokens.is(before, ",") ? 1 : 0;
            if (before == separator) {
                break;
            }
            before -= tokens.is(before, "\"") ? 1 : 0;
            if (!isOtherName(before)) {
                break;
            }
            while (isOtherName(before - 1)
                    || ((tokens.is(before - 1, WordClass.PARTICLE) || tokens.is(before - 1, "of"))
                            && isOtherName(before - 2))) {
                before--;
            }
            start = before;
        }
        return start;
    }

    /** The nearest content word before a token, or -1: "founded" for both values in "founded in 1964 by Petra". */
    int contentWordBefore(int token) {
        for (int before = token - 1; before >= Math.max(0, token - CUE_REACH); before--) {
            if (tokens.isContentWord(before)
                    && roles[before] != DiscourseRole.NAME
                    && (before > 0 || !tokens.isCapital(1))) {
                return before;
            }
        }
        return -1;
    }

    /** The word that links this, or its list, to the sentence; an article or a title is passed over. */
    int link() {
        int before = listStart() - 1;
        while (tokens.isCapital(before) && tokens.is(before, WordClass.TITLE)) {
            before--;
        }
        return tokens.isAny(before, "the", "a", "an", "\"") ? before - 1 : before;
    }

    @Override
    public String pattern() {
        int link = link();
        int cue = contentWordBefore(link + 1);
        String slot = "<" + phrase.kind().name().toLowerCase(Locale.ROOT) + ">";
        if (role() == DiscourseRole.AGENT && tokens.isPlain(phrase.to())) {
            return slot + " " + tokens.word(phrase.to());
        }
        String linkWord = tokens.isPlain(link) || tokens.isMark(link) ? tokens.word(link) : "…";
        return ((cue < 0 || cue == link ? "" : tokens.word(cue) + (cue == link - 1 ? " " : " … ")) + linkWord + " "
                        + slot)
                .strip();
    }

    private boolean isOtherName(int token) {
        return tokens.isCapital(token)
                && roles[token] != DiscourseRole.NAME
                && !(token == 0 && tokens.isFunctionWord(0));
    }
}
