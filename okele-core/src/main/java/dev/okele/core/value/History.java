package dev.okele.core.value;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.core.language.WordList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates that say when a value held: "175 (2012)", "As of 2019, 48", "Garrow Mills (1988–2011)". */
public record History(ValueParser parser) {
    private static final int NOW = Integer.MAX_VALUE;
    private static final int UNDATED = Integer.MAX_VALUE - 1;
    private static final int PAST = 0;
    private static final int LONGEST = 1000;
    private static final Pattern YEAR = Pattern.compile("(?<![\\d.,])(?:1[5-9]|20)\\d\\d(?!\\d|[.,]\\d)");
    private static final Pattern ENTRY_END = Pattern.compile("\\n|; |(?<=\\)),? (?![(\\[])");
    private static final Pattern OPEN_END = Pattern.compile(" ?[-–—] ?(?:\\p{L}++ ?)?(?:\\)|$)");

    /** The entry that holds now, if the text is a history of several; or else all of the text. */
    public String present(String text) {
        if (text.length() > LONGEST || (text.indexOf('\n') < 0 && text.indexOf(';') < 0 && text.indexOf(')') < 0)) {
            return text;
        }
        List<String> entries = new ArrayList<>();
        for (String entry : Splitter.on(ENTRY_END).omitEmptyStrings().split(text)) {
            // A line in brackets is a note on the one before.
            if (entry.startsWith("(") && !entries.isEmpty()) {
                entries.set(entries.size() - 1, Iterables.getLast(entries) + " " + entry);
            } else {
                entries.add(entry);
            }
        }
        if (entries.size() < 2) {
            return text;
        }
        List<Integer> times =
                entries.stream().map(entry -> time(Characters.plain(entry))).toList();
        int latest = Collections.max(times);
        // An entry with no date is the present one only beside ones that have ended.
        boolean isSettled = Collections.frequency(times, latest) == 1
                && (latest == UNDATED
                        ? entries.stream()
                                        .filter(entry -> hasEnded(Characters.plain(entry)))
                                        .count()
                                == entries.size() - 1
                        : !times.contains(UNDATED) || latest == NOW);
        return isSettled ? entries.get(times.indexOf(latest)) : text;
    }

    private int time(String entry) {
        ListedWords listed = new ListedWords(parser.language());
        String undated = withoutTimes(entry);
        int time = UNDATED;
        boolean hasYear = hasYear(entry);
        for (Matcher year = YEAR.matcher(entry); hasYear && year.find(); ) {
            if (undated.charAt(year.start()) == ' ' || Surroundings.isInBrackets(entry, year.start())) {
                boolean isOpen = OPEN_END.matcher(entry)
                                .region(year.end(), entry.length())
                                .lookingAt()
                        || listed.before(WordList.SINCE, entry, year.start()) >= 0;
                time = isOpen ? NOW : Integer.parseInt(year.group());
            }
        }
        return listed.anywhere(WordList.DENIALS, Brackets.inside(entry)) || (time != NOW && isFormer(entry))
                ? PAST
                : time;
    }

    private boolean isFormer(String entry) {
        ListedWords listed = new ListedWords(parser.language());
        String note = Brackets.note(entry);
        return listed.after(WordList.OTHER_TIMES, entry, 0) >= 0
                || listed.after(WordList.OTHER_TIMES, note, 0) == note.length();
    }

    private boolean hasEnded(String entry) {
        String note = Brackets.inside(entry);
        Matcher year = YEAR.matcher(note);
        return isFormer(entry)
                || (year.find()
                        && (new ListedWords(parser.language()).before(WordList.BOUNDS, note, year.start()) >= 0
                                || year.find()));
    }

    /** A {@linkplain Characters#plain plain} line with blanks for its dates that only say when, and for their words. */
    String withoutTimes(String line) {
        if (!hasYear(line)) {
            return line;
        }
        ListedWords listed = new ListedWords(parser.language());
        StringBuilder rest = new StringBuilder(line);
        for (Mention<DateValue> date : parser.dateReader().findAll(line)) {
            int before = listed.before(WordList.TIME_WORDS, line, date.start());
            int after = listed.after(WordList.TIME_WORDS, line, date.end());
            boolean isMeasure = Character.getType(Characters.at(line, date.start() - 1)) == Character.CURRENCY_SYMBOL
                    || parser.quantityReader()
                            .units()
                            .at(line, Characters.afterSpace(line, date.end()))
                            .isPresent();
            boolean saysWhen = Surroundings.isInBrackets(line, date.start())
                    || (before >= 0 && (before > 0 || date.end() < line.length()))
                    || (after >= 0 && Characters.hasDigit(line.substring(0, date.start())))
                    || (date.start() == 0 && line.startsWith(": ", date.end()));
            if (saysWhen
                    && !isMeasure
                    && YEAR.matcher(line).region(date.start(), date.end()).find()) {
                Surroundings.blank(rest, before >= 0 ? before : date.start(), Math.max(after, date.end()));
            }
        }
        return rest.toString();
    }

    private static boolean hasYear(String line) {
        int digits = 0;
        for (int at = 0; at < line.length() && digits < 4; at++) {
            digits = Characters.isDigit(line, at) ? digits + 1 : 0;
        }
        return digits == 4 && YEAR.matcher(line).find();
    }
}
