package dev.okele.fusion.auto;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Groups the candidates of an item that are different values, but most likely the same truth. */
final class NearValues {
    private static final double TOLERANCE = 0.01;
    private static final int LEAST_LETTERS_FOR_TYPO = 8;

    /** Only the best-supported values of a crowded item gather others, which bounds the work. */
    private static final int MOST_GROUPS = 32;

    private static final int MOST_MEMBERS = 32;

    private final Ballot ballot;
    private final ClaimProfile.OfProperty profile;
    private final List<List<String>> words = new ArrayList<>();

    private NearValues(Ballot ballot, ClaimProfile.OfProperty profile) {
        this.ballot = ballot;
        this.profile = profile;
        for (int candidate = 0; candidate < ballot.candidates(); candidate++) {
            Value value = ballot.votes().value(candidate);
            boolean isName = value instanceof TextValue || (value instanceof EntityValue entity && entity.isNew());
            words.add(isName ? Names.words(value.label()) : List.of());
        }
    }

    /** Every candidate in a group of its own. */
    static int[] apart(Ballot ballot) {
        int[] leaders = new int[ballot.candidates()];
        Arrays.setAll(leaders, candidate -> candidate);
        return leaders;
    }

    /** For each candidate, the one that stands for its group: the one with the highest score alone. */
    static int[] leaders(Ballot ballot, ClaimProfile.OfProperty profile, double[] alone) {
        return profile.kind() == ClaimProfile.Kind.LABELS || ballot.candidates() == 1
                ? apart(ballot)
                : new NearValues(ballot, profile).group(alone);
    }

    /** A quantity in the base unit of its dimension. */
    static double size(Quantity quantity) {
        return quantity.amount().doubleValue() * quantity.unit().factor()
                + quantity.unit().offset();
    }

    private int[] group(double[] alone) {
        int[] leaders = apart(ballot);
        // As floats, so that rounding does not choose between equals; of those the fullest name leads.
        List<Integer> ranked = IntStream.range(0, leaders.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(candidate -> (float) -alone[candidate])
                        .thenComparingInt(candidate ->
                                -String.join("", words.get(candidate)).length()))
                .toList();
        List<List<Integer>> groups = new ArrayList<>();
        for (int candidate : ranked) {
            Optional<List<Integer>> home =
                    groups.stream().filter(group -> fits(candidate, group)).findFirst();
            if (home.isPresent()) {
                home.get().add(candidate);
            } else if (groups.size() < MOST_GROUPS) {
                groups.add(Lists.newArrayList(candidate));
            }
        }
        for (List<Integer> group : groups) {
            int leader = leader(group, alone);
            group.forEach(member -> leaders[member] = leader);
        }
        return leaders;
    }

    /** Of measurements with equal scores, the middle one. */
    private int leader(List<Integer> group, double[] alone) {
        int first = group.get(0);
        if (!words.get(first).isEmpty()) {
            return first;
        }
        List<Integer> best = group.stream()
                .filter(member -> (float) alone[member] == (float) alone[first])
                .toList();
        return best.get((best.size() - 1) / 2);
    }

    private boolean fits(int candidate, List<Integer> group) {
        return group.size() < MOST_MEMBERS
                && areNear(candidate, group.get(0))
                && group.stream().noneMatch(member -> shareAVoice(candidate, member));
    }

    /** A voice that gives both has listed two things. */
    private boolean shareAVoice(int a, int b) {
        int i = ballot.first(a);
        int j = ballot.first(b);
        while (i < ballot.first(a + 1) && j < ballot.first(b + 1)) {
            int order = Integer.compare(ballot.voice(i), ballot.voice(j));
            if (order == 0) {
                return true;
            }
            i += order < 0 ? 1 : 0;
            j += order > 0 ? 1 : 0;
        }
        return false;
    }

    private boolean areNear(int a, int b) {
        if (ballot.votes().value(a) instanceof Quantity x && ballot.votes().value(b) instanceof Quantity y) {
            // The spread keeps apart what is large only by its origin, such as years and coordinates.
            double scale = Math.min(Math.max(Math.abs(size(x)), Math.abs(size(y))), profile.spread());
            return profile.kind() == ClaimProfile.Kind.MEASUREMENTS
                    && x.unit().isConvertibleTo(y.unit())
                    && Math.abs(size(x) - size(y)) <= TOLERANCE * scale;
        }
        List<String> first = words.get(a);
        List<String> second = words.get(b);
        return first.size() > 1
                && second.size() > 1
                && (abbreviates(first, second) || abbreviates(second, first) || differByTypo(first, second));
    }

    /** The same first and last word, with middle words left out, or words before the last cut to their initials. */
    private static boolean abbreviates(List<String> brief, List<String> full) {
        if (brief.size() > full.size()
                || !brief.get(brief.size() - 1).equals(full.get(full.size() - 1))
                || !areOneWord(brief.get(0), full.get(0))) {
            return false;
        }
        int matched = 1;
        for (String word : full.subList(1, full.size() - 1)) {
            if (matched < brief.size() - 1 && areOneWord(brief.get(matched), word)) {
                matched++;
            } else if (hasDigit(word)) {
                return false;
            }
        }
        return matched == brief.size() - 1;
    }

    private static boolean areOneWord(String a, String b) {
        return a.equals(b) || ((a.length() == 1 || b.length() == 1) && a.charAt(0) == b.charAt(0) && !hasDigit(a + b));
    }

    /** One letter added, dropped or changed inside a long word of a long name. */
    private static boolean differByTypo(List<String> first, List<String> second) {
        if (first.size() != second.size() || String.join("", first).length() < LEAST_LETTERS_FOR_TYPO) {
            return false;
        }
        int[] differing = IntStream.range(0, first.size())
                .filter(word -> !first.get(word).equals(second.get(word)))
                .toArray();
        if (differing.length != 1) {
            return false;
        }
        String a = first.get(differing[0]);
        String b = second.get(differing[0]);
        int prefix = Strings.commonPrefix(a, b).length();
        int suffix =
                Strings.commonSuffix(a.substring(prefix), b.substring(prefix)).length();
        return prefix > 0
                && Math.min(a.length(), b.length()) >= LEAST_LETTERS_FOR_TYPO / 2
                && Math.max(a.length(), b.length()) - prefix - suffix == 1
                && !hasDigit(a + b);
    }

    private static boolean hasDigit(String word) {
        return word.chars().anyMatch(Character::isDigit);
    }
}
