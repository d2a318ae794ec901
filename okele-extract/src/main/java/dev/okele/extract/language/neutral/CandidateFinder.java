package dev.okele.extract.language.neutral;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.okele.core.kb.StemIndex;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the phrases of a sentence that may state a value: its figures, names and links, and the knowledge base's common nouns. */
record CandidateFinder(NeutralGrammar grammar, StemIndex entities, AnalysedProse.Gazetteer values) {
    /** A word that joins the parts of a name, such as "de" or "van", is no longer. */
    static final int LONGEST_PARTICLE = 3;

    private static final Unit YEARS = Unit.of("year");
    private static final Pattern YEAR = Pattern.compile("[12]?\\d{3}");

    List<ValuePhrase> in(ChunkedSentence sentence) {
        List<ValuePhrase> phrases = new ArrayList<>();
        for (int index = 0, termEnd = 0; index < sentence.size(); index++) {
            Chunk chunk = sentence.get(index);
            switch (chunk.kind()) {
                case FIGURE ->
                    sentence.sentence().figures().found().stream()
                            .filter(figure -> figure.from() == chunk.from())
                            .forEach(figure -> addFigure(sentence.sentence().tokens(), figure, phrases));
                case NAME -> addName(sentence, index, phrases);
                case WORD -> termEnd = chunk.from() < termEnd ? termEnd : addTerm(sentence.sentence(), chunk, phrases);
                default -> {}
            }
        }
        return phrases;
    }

    /** Many languages put the word for "year" after a year, which then also reads as a length of time. */
    private static void addFigure(NeutralTokens tokens, ValuePhrase figure, List<ValuePhrase> phrases) {
        phrases.add(figure);
        String number = tokens.text(figure.from(), figure.from() + 1);
        if (figure.quantity()
                        .filter(time -> time.unit().equals(YEARS)
                                && time.amount().toPlainString().equals(number))
                        .isPresent()
                && YEAR.matcher(number).matches()) {
            DateValue year = Value.date(Strings.padStart(number, 4, '0'));
            phrases.add(new ValuePhrase(
                    figure.from(),
                    figure.to(),
                    ValuePhrase.Kind.YEAR,
                    true,
                    "#" + year.label(),
                    year,
                    Optional.empty()));
        }
    }

    /** Nothing shows whether a name goes on past a particle, or starts with a title, so each reading is a candidate. */
    private void addName(ChunkedSentence sentence, int index, List<ValuePhrase> phrases) {
        NeutralTokens tokens = sentence.sentence().tokens();
        Chunk name = sentence.get(index);
        phrases.add(phrase(tokens, name.from(), name.to(), ValuePhrase.Kind.NAME, true));
        if (!tokens.isCapital(name.from()) || sentence.sentence().links().containsKey(name.from())) {
            return;
        }
        if (name.to() > name.from() + 2 && tokens.isCapital(name.from() + 1)) {
            phrases.add(phrase(tokens, name.from() + 1, name.to(), ValuePhrase.Kind.NAME, false));
        }
        String between = sentence.get(index + 1).word();
        if (sentence.get(index + 2).is(Chunk.Kind.NAME)
                && Names.hasLetter(between)
                && between.length() <= LONGEST_PARTICLE) {
            phrases.add(phrase(tokens, name.from(), sentence.get(index + 2).to(), ValuePhrase.Kind.NAME, false));
        }
    }

    /** Gives the token after the term, if one starts at this word. */
    private int addTerm(NeutralSentence sentence, Chunk word, List<ValuePhrase> phrases) {
        NeutralTokens tokens = sentence.tokens();
        int from = word.from();
        String stem = sentence.stems().get(from);
        int to = !entities.mayOpenName(stem) && !values.hasIndexWord(stem)
                ? from
                : sentence.longestName(
                        from,
                        (key, end) -> !tokens.isInsideWord(end)
                                && (!Iterables.isEmpty(entities.nouns(key))
                                        || values.has(term(tokens, from, end, key))));
        to = Math.max(to, sentence.links().getOrDefault(from, from));
        // A capital alone does not make such a noun a name, but it may be one.
        boolean mayBeName = to == from && from > 0 && tokens.isCapital(from);
        if (to > from || mayBeName) {
            phrases.add(phrase(
                    tokens,
                    from,
                    mayBeName ? word.to() : to,
                    mayBeName ? ValuePhrase.Kind.NAME : ValuePhrase.Kind.TERM,
                    true));
        }
        return to;
    }

    /** {@code stems} are those of the tokens, which are the words' but for a number such as "3.5". */
    private ValuePhrase term(NeutralTokens tokens, int from, int to, String stems) {
        return Characters.hasDigit(stems)
                ? phrase(tokens, from, to, ValuePhrase.Kind.TERM, true)
                : new ValuePhrase(
                        from,
                        to,
                        ValuePhrase.Kind.TERM,
                        true,
                        stems,
                        Value.text(tokens.text(from, to)),
                        Optional.empty());
    }

    private ValuePhrase phrase(NeutralTokens tokens, int from, int to, ValuePhrase.Kind kind, boolean isMain) {
        String text = tokens.text(from, to);
        String stems = StemIndex.key(text, grammar.language());
        String key =
                kind == ValuePhrase.Kind.TERM || grammar.mayInflect(text) || !Iterables.isEmpty(entities.nouns(stems))
                        ? stems
                        : grammar.nameKey(text);
        return new ValuePhrase(from, to, kind, isMain, key, Value.text(text), Optional.empty());
    }
}
