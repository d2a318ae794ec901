package dev.okele.extract.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Finds a sentence's dates, quantities and names. Where the bounds of a name are in doubt, it gives every reading. */
final class PhraseFinder {
    private static final int LONGEST_NAME = 12;
    private static final int MOST_RUNS_JOINED = 3;

    private record Run(int from, int to) {}

    private final Tokens tokens;
    private final BitSet figures = new BitSet();
    private final Map<Run, Phrase> found = new LinkedHashMap<>();

    private PhraseFinder(Tokens tokens) {
        this.tokens = tokens;
    }

    /**
     * The phrases, in order of their first token.
     *
     * @param lowerCase whether the page writes the word with this hash in lower case
     */
    static List<Phrase> find(Tokens tokens, ValueParser locale, IntPredicate lowerCase) {
        PhraseFinder finder = new PhraseFinder(tokens);
        finder.findFigures(locale);
        finder.findNames(finder.runs(lowerCase));
        finder.findQuoted();
        return ImmutableList.sortedCopyOf(Comparator.comparingInt(Phrase::from), finder.found.values());
    }

    /** The readers are slow, so they see only the few tokens around each group of numbers. */
    private void findFigures(ValueParser locale) {
        for (int token = 0; token < tokens.size(); token++) {
            if (tokens.isNumber(token)) {
                int from = Math.max(0, token - (tokens.isAny(token - 1, "of", ",") ? 2 : 1));
                int last = token;
                for (int next = token + 1; next < tokens.size() && next <= last + 4; next++) {
                    last = tokens.isNumber(next) ? next : last;
                }
                readFigures(from, Math.min(tokens.size(), last + 5), locale);
                token = last;
            }
        }
    }

    private void readFigures(int from, int to, ValueParser locale) {
        String text = tokens.text(from, to);
        List<Mention<DateValue>> dates = locale.dateReader().findAll(text);
        List<Mention<Quantity>> quantities = locale.quantityReader().findAll(text);
        Predicate<Mention<DateValue>> isBare =
                date -> CharMatcher.inRange('0', '9').matchesAllOf(text.substring(date.start(), date.end()));
        for (Mention<DateValue> date : dates) {
            if (!isBare.test(date)) {
                addFigure(from, date, Phrase.Kind.DATE);
            }
        }
        for (Mention<Quantity> number : quantities) {
            // "1990s" is a decade, not a number of seconds.
            if (!number.value().unit().isNone() && !text.startsWith("0s", number.end() - 2)) {
                addFigure(from, number, Phrase.Kind.NUMBER);
            }
        }
        for (Mention<DateValue> year : dates) {
            if (isBare.test(year) && !Iterables.any(quantities, number -> isScaled(year, number, text))) {
                addFigure(from, year, Phrase.Kind.YEAR);
            }
        }
        for (Mention<Quantity> number : quantities) {
            if (number.value().unit().isNone()) {
                addFigure(from, number, Phrase.Kind.NUMBER);
            }
        }
    }

    /** As in "250 million". */
    private static boolean isScaled(Mention<DateValue> year, Mention<Quantity> number, String text) {
        return number.start() == year.start() && Character.isLetter(text.charAt(number.end() - 1));
    }

    private void addFigure(int window, Mention<? extends Value> figure, Phrase.Kind kind) {
        int offset = tokens.start(window);
        int from = tokens.at(offset + figure.start());
        int to = tokens.at(offset + figure.end() - 1) + 1;
        // Only an abbreviation's point may be left over: "19th" is no number.
        boolean isWhole = tokens.start(from) == offset + figure.start()
                && (tokens.end(to - 1) == offset + figure.end() || tokens.endsWith(to - 1, "."));
        if (isWhole && figures.get(from, to).isEmpty()) {
            figures.set(from, to);
            Value value = figure.value();
            found.put(new Run(from, to), new Phrase(from, to, kind, true, "#" + value.label(), value));
        }
    }

    private List<Run> runs(IntPredicate lowerCase) {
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

    private boolean isOrdinaryOpening(IntPredicate lowerCase) {
        if (tokens.isFunctionWord(0) || tokens.is(0, WordClass.DENIAL)) {
            return true;
        }
        boolean looksInflected = tokens.isPastVerb(0) || tokens.endsWith(0, "ing") || tokens.endsWith(0, "ly");
        boolean looksCommon = tokens.is(0, WordClass.COUNT)
                || tokens.endsWith(0, "tion")
                || tokens.endsWith(0, "ment")
                || (looksInflected && !tokens.isVerb(1));
        return !tokens.isCapital(1) && (looksCommon || lowerCase.test(tokens.hash(0)));
    }

    private boolean isNameWord(int token) {
        return tokens.isCapital(token) && !figures.get(token);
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
            found.computeIfAbsent(new Run(from, to), run -> Phrase.ofWords(tokens, from, to, Phrase.Kind.NAME, isMain));
        }
    }
}
