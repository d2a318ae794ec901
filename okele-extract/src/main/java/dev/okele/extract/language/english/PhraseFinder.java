package dev.okele.extract.language.english;

import com.google.common.collect.ImmutableList;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.grammar.FigureFinder;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds a sentence's dates, quantities and names. Where the bounds of a name are in doubt, it gives every reading. */
final class PhraseFinder {
    private static final int LONGEST_NAME = 12;
    private static final int MOST_RUNS_JOINED = 3;

    private record Run(int from, int to) {}

    private final Tokens tokens;
    private final FigureFinder figures;
    private final Map<Run, ValuePhrase> found = new LinkedHashMap<>();

    private PhraseFinder(Tokens tokens, FigureFinder figures) {
        this.tokens = tokens;
        this.figures = figures;
        figures.found().forEach(figure -> found.put(new Run(figure.from(), figure.to()), figure));
    }

    /**
     * The phrases, in order of their first token.
     *
     * @param lowerCase whether the page writes a word in lower case
     */
    static List<ValuePhrase> find(Tokens tokens, ValueParser values, Predicate<String> lowerCase) {
        PhraseFinder finder = new PhraseFinder(tokens, new FigureFinder(tokens, values, FigureFinder.REACH));
        finder.findNames(finder.runs(lowerCase));
        finder.findQuoted();
        return ImmutableList.sortedCopyOf(Comparator.comparingInt(ValuePhrase::from), finder.found.values());
    }

    static ValuePhrase ofWords(Tokens tokens, int from, int to, ValuePhrase.Kind kind, boolean isMain) {
        String text = tokens.text(from, to);
        return new ValuePhrase(from, to, kind, isMain, keyOf(text), Value.text(text), Optional.empty());
    }

    /** A name is the same with and without its article. */
    static String keyOf(String name) {
        return Names.key(name.regionMatches(true, 0, "the ", 0, 4) ? name.substring(4) : name);
    }

    private List<Run> runs(Predicate<String> lowerCase) {
        List<Run> runs = new ArrayList<>();
        int token = isOrdinaryOpening(lowerCase) ? 1 : 0;
        while (token < tokens.size()) {
            int end = token;
            while (isNameWord(end) || (end > token && isInnerParticle(end))) {
                end++;
            }
            if (end > token + 1
                    || (end > token && !tokens.isFunctionWord(token) && !tokens.is(token, WordClass.CALENDAR))) {
                runs.add(new Run(token, end));
            }
            token = Math.max(end, token + 1);
        }
        return runs;
    }

    private boolean isOrdinaryOpening(Predicate<String> lowerCase) {
        if (tokens.isFunctionWord(0) || tokens.is(0, WordClass.DENIAL)) {
            return true;
        }
        boolean looksInflected = tokens.isPastVerb(0) || tokens.endsWith(0, "ing") || tokens.endsWith(0, "ly");
        boolean looksCommon = tokens.is(0, WordClass.COUNT)
                || tokens.endsWith(0, "tion")
                || tokens.endsWith(0, "ment")
                || (looksInflected && !tokens.isVerb(1));
        return !tokens.isCapital(1) && (looksCommon || lowerCase.test(tokens.form(0)));
    }

    private boolean isNameWord(int token) {
        return tokens.isCapital(token) && !figures.covers(token);
    }

    private boolean isInnerParticle(int token) {
        return (tokens.is(token, WordClass.PARTICLE) || tokens.is(token, "&"))
                && (isNameWord(token + 1) || (tokens.is(token + 1, WordClass.PARTICLE) && isNameWord(token + 2)));
    }

    private void findNames(List<Run> runs) {
        int covered = 0;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            int last = i;
            int mainEnd = run.to();
            while (last + 1 < runs.size()
                    && last - i + 1 < MOST_RUNS_JOINED
                    && mayJoin(runs.get(last), runs.get(last + 1))) {
                boolean continuesMain = mainEnd == runs.get(last).to() && usuallyJoins(runs.get(last));
                last++;
                mainEnd = continuesMain ? runs.get(last).to() : mainEnd;
            }
            int mainStart = mainEnd == run.to() ? afterTitles(run) : run.from();
            if (run.from() >= covered) {
                addName(mainStart, mainEnd, true);
                covered = mainEnd;
            }
            for (Run end : runs.subList(i, last + 1)) {
                addName(run.from(), end.to(), false);
                addName(afterTitles(run), end.to(), false);
                if (run.from() == 0 && run.to() > 1 && (tokens.isPastVerb(0) || tokens.endsWith(0, "ing"))) {
                    addName(1, end.to(), false);
                }
                if (tokens.isNumber(run.from() - 1) && tokens.isFunctionWord(run.from() - 2)) {
                    addName(run.from() - 1, end.to(), false);
                }
                if (tokens.isNumber(end.to()) && !tokens.is(end.to() - 1, WordClass.CALENDAR)) {
                    addName(run.from(), end.to() + 1, false);
                }
            }
        }
    }

    private int afterTitles(Run run) {
        int from = run.from();
        for (int token = from; token < run.to() - 1; token++) {
            from = tokens.is(token, WordClass.TITLE) ? token + 1 : from;
        }
        // "General Motors Company" and "King County" are nobody's title.
        int head = run.to() - 1;
        return tokens.is(head, WordClass.PLACE) || tokens.is(head, WordClass.ORGANISATION) ? run.from() : from;
    }

    private boolean mayJoin(Run left, Run right) {
        int gap = right.from() - left.to();
        if (gap == 1 && tokens.is(left.to(), "and")) {
            return tokens.is(left.from() - 1, "of") || tokens.is(right.to() - 1, WordClass.ORGANISATION);
        }
        return (gap == 1 && tokens.isAny(left.to(), "of", "for", "the", "on", "'s", ":"))
                || (gap == 2 && tokens.isAny(left.to(), "of", "for", "and", "in") && tokens.is(left.to() + 1, "the"))
                || (gap == 1 && tokens.is(left.to(), ",") && tokens.isAny(right.from(), "inc", "ltd", "jr", "sr"));
    }

    /** "Bank of Corrowen" is one name, and "Petra Ansgarth of Corrowen" two. */
    private boolean usuallyJoins(Run left) {
        int head = left.to() - 1;
        boolean takesComplement =
                left.from() == head || tokens.is(head, WordClass.ORGANISATION) || tokens.is(head, WordClass.PLACE);
        return tokens.is(left.to(), ",") || (tokens.is(left.to(), "of") && takesComplement);
    }

    private void findQuoted() {
        int open = -1;
        for (int token = 0; token < tokens.size(); token++) {
            if (tokens.is(token, "\"")) {
                int end = tokens.isAny(token - 1, ",", ".") ? token - 1 : token;
                if (open >= 0 && tokens.isCapital(open + 1) && end > open + 1) {
                    addName(open + 1, end, false);
                }
                open = token;
            }
        }
    }

    private void addName(int from, int to, boolean isMain) {
        if (to - from <= LONGEST_NAME) {
            found.computeIfAbsent(new Run(from, to), run -> ofWords(tokens, from, to, ValuePhrase.Kind.NAME, isMain));
        }
    }
}
