package dev.okele.core.value;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.okele.core.language.WordList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Accounts for the text around one value of a line: what it understands goes, and the rest is left over. */
record Surroundings(ListedWords listed, Remarks judge) {
    Surroundings(ValueParser parser) {
        this(new ListedWords(parser.language()), new Remarks(parser));
    }

    /** So many words on either side make a shape; further ones would keep shapes from recurring. */
    private static final int WORDS_KEPT = 3;

    /** Text further from the value is about other things. */
    private static final int REACH = 100;

    private static final Pattern NOTE = Pattern.compile("\\([^()]*+\\)|\\[[^\\[\\]]*+]");
    private static final Pattern SEPARATOR =
            Pattern.compile("[;|•·。]|, |,$|(?<!\\d),|\\. (?=\\p{Lu})| [-–—/] |/(?= ?\\d)|(?<=\\d ?)/");
    private static final Pattern PER_OR_PLUS = Pattern.compile(" *+(?:[/+] ?\\p{L}.*|/)");

    private static final Pattern TOKEN =
            Pattern.compile("[\\p{L}\\p{M}]++|\\d[\\d.,]*+|[^\\s.,،:;*†‡#№=\"'“”‘’«»!|•·。\\p{Cf}]");

    static void blank(StringBuilder text, int start, int end) {
        for (int at = start; at < end; at++) {
            text.setCharAt(at, ' ');
        }
    }

    static boolean isInBrackets(String line, int at) {
        return line.lastIndexOf('(', at - 1) > line.lastIndexOf(')', at - 1);
    }

    /**
     * The value with its leftovers; empty if it is a bound.
     *
     * @param line the {@linkplain Characters#plain plain} line, with blanks for what is accounted for
     */
    <T> Optional<Parse<T>> of(Mention<T> value, String line) {
        return of(value, line, Part.ALL);
    }

    /** How much of the text is accounted for. Finding the value takes less than trusting it. */
    enum Part {
        NONE,
        BEFORE,
        ALL
    }

    <T> Optional<Parse<T>> of(Mention<T> value, String line, Part part) {
        int start = value.start();
        int end = value.end();
        if (start == 0 && end == line.length()) {
            return Optional.of(Parse.whole(value.value(), end));
        }
        int sign = Characters.beforeSpace(line, start) - 1;
        int approximation = "~≈∼".indexOf(Characters.at(line, sign)) >= 0
                ? sign
                : listed.before(WordList.APPROXIMATIONS, line, start);
        start = approximation >= 0 ? approximation : start;
        int trailing = Characters.at(line, end) == '?' ? end + 1 : listed.after(WordList.APPROXIMATIONS, line, end);
        end = trailing >= 0 && !Characters.isDigit(line, Characters.afterSpace(line, trailing)) ? trailing : end;
        if (listed.isBound(line, start, end)) {
            return Optional.empty();
        }

        if (part == Part.NONE) {
            return Optional.of(new Parse<>(value.value(), start, end, List.of(), false, true));
        }
        List<String> remarks = new ArrayList<>();
        int leadIn = listed.before(WordList.LEAD_INS, line, start);
        List<String> before = parts(nearestBefore(line.substring(0, leadIn >= 0 ? leadIn : start)), remarks);
        List<String> after = parts(part == Part.ALL ? nearestAfter(line.substring(end)) : "", remarks);
        remarks.addAll(before.subList(0, before.size() - 1));
        remarks.addAll(after.subList(1, after.size()));
        List<Leftover> leftovers = new ArrayList<>();
        List<String> preceding = tokens(before.get(before.size() - 1));
        if (!preceding.isEmpty()) {
            leftovers.add(new Leftover(
                    Leftover.Place.BEFORE,
                    String.join(" ", preceding.subList(Math.max(0, preceding.size() - WORDS_KEPT), preceding.size()))));
        }
        String following = after.get(0);
        // Any other word may be a unit, a scale, an era or a bound: "and a half", "below zero", "at most".
        if (!following.isBlank()
                && (PER_OR_PLUS.matcher(following).matches()
                        || ((following.charAt(0) == ' ' || Characters.isUnspaced(following.charAt(0)))
                                && listed.after(WordList.QUALIFIERS, following.stripLeading(), 0) >= 0))) {
            remarks.add(0, following);
        } else {
            String words = opening(tokens(following));
            if (!words.isEmpty()) {
                leftovers.add(new Leftover(Leftover.Place.AFTER, words));
            }
        }
        boolean isApproximate = start < value.start() || end > value.end();
        for (String remark : remarks) {
            if (remark.isBlank()) {
                continue;
            }
            StringBuilder rest = new StringBuilder(remark);
            listed.blank(WordList.TIME_WORDS, rest);
            isApproximate |= listed.anywhere(WordList.APPROXIMATIONS, rest.toString()) && !Characters.hasDigit(remark);
            listed.blank(WordList.APPROXIMATIONS, rest);
            List<String> words = tokens(rest.toString());
            if (words.stream().anyMatch(word -> word.equals("0") || Names.hasLetter(word))) {
                leftovers.add(new Leftover(
                        judge.isCaveat(remark) ? Leftover.Place.CAVEAT : Leftover.Place.REMARK, opening(words)));
            }
        }
        return Optional.of(new Parse<>(
                value.value(),
                start,
                end,
                leftovers.size() < 2
                        ? leftovers
                        : ImmutableSet.copyOf(leftovers).asList(),
                isApproximate,
                true));
    }

    /** Blanks do not count, since they stand for what is accounted for. */
    private static String nearestBefore(String text) {
        return text.substring(Math.max(0, text.stripTrailing().length() - REACH));
    }

    private static String nearestAfter(String text) {
        int blanks = text.length() - text.stripLeading().length();
        if (text.length() <= blanks + REACH) {
            return text;
        }
        // A long remark is still a remark.
        String near = text.substring(0, blanks + REACH);
        return isInBrackets(near, near.length()) ? near + ")" : near;
    }

    /** The text between separators; its notes in brackets go to the remarks. */
    private static List<String> parts(String text, List<String> remarks) {
        if (text.isBlank()) {
            return List.of(text);
        }
        String bare = text.indexOf(')') < 0 && text.indexOf(']') < 0
                ? text
                : NOTE.matcher(text).replaceAll(found -> {
                    remarks.add(found.group().substring(1, found.group().length() - 1));
                    return " ";
                });
        List<String> parts = new ArrayList<>();
        Matcher separator = SEPARATOR.matcher(bare).useTransparentBounds(true);
        int start = 0;
        for (int at = 0; at < bare.length(); at++) {
            if (maySeparate(bare, at) && separator.region(at, bare.length()).lookingAt()) {
                parts.add(bare.substring(start, at));
                start = separator.end();
                at = start - 1;
            }
        }
        parts.add(bare.substring(start));
        return parts;
    }

    /** The pattern is slow to search for. */
    private static boolean maySeparate(String text, int at) {
        char c = text.charAt(at);
        return c == ' '
                ? "-–—/".indexOf(Characters.at(text, at + 1)) >= 0
                : (c < 'A' || c > 'z') && ";|•·。,./".indexOf(c) >= 0;
    }

    private static List<String> tokens(String text) {
        if (text.isBlank()) {
            return List.of();
        }
        List<String> tokens = new ArrayList<>();
        int at = 0;
        while (at < text.length() && tokens.size() < REACH) {
            int end = endOfToken(text, at);
            if (end > at) {
                tokens.add(
                        Characters.isDigit(text, at)
                                ? "0"
                                : text.substring(at, end).toLowerCase(Locale.ROOT));
            }
            at = end > at ? end : at + Character.charCount(text.codePointAt(at));
        }
        return tokens;
    }

    /** Its start, if none starts there. The pattern is slow, and words of ASCII letters do without it. */
    private static int endOfToken(String text, int start) {
        int end = start;
        while (Ascii.isLowerCase(Characters.at(text, end)) || Ascii.isUpperCase(Characters.at(text, end))) {
            end++;
        }
        if (text.charAt(start) == ' ' || (end > start && Characters.at(text, end) < 0x80)) {
            return end;
        }
        Matcher token = TOKEN.matcher(text).region(start, text.length());
        return token.lookingAt() ? token.end() : start;
    }

    private static String opening(List<String> tokens) {
        return String.join(" ", tokens.subList(0, Math.min(WORDS_KEPT, tokens.size())));
    }
}
