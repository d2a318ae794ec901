package dev.okele.extract.field;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.page.Span;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Characters;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names and texts that the examples have as values of one property. */
public final class Vocabulary {

    private static final String SMALL = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉";
    private static final CharMatcher SMALL_DIGITS = CharMatcher.anyOf(SMALL);
    private static final Pattern RAISED_OR_LOWERED = Pattern.compile("[" + SMALL + "]");

    /** Written level, the two would run together into one number. */
    private static final Pattern RAISED_BEFORE_DIGIT = Pattern.compile("[" + SMALL + "](?=[0-9])");

    private static final int MAX_WORDS = 6;
    private static final int MIN_FOR_CASE = 3;
    private static final int MIN_FOR_FULL_NAMES = 12;
    private static final int OPENING_LENGTH = 3;
    private static final int MAX_WORDS_SCANNED = 300;

    private final Map<String, Value> byKey = new HashMap<>();
    /** How the keys start, which rules out most words of a text at a glance. */
    private final Set<String> openings = new HashSet<>();

    private final KnowledgeBase kb;
    private final Multiset<String> users = HashMultiset.create();
    private final Set<String> innerWords = new HashSet<>();
    private final String property;
    private final Set<String> ownWords;
    private final int longest;
    private final boolean hasRaisedDigits;
    private final boolean hasCommas;
    private final boolean hasDigits;
    private final boolean isTitleCase;
    private final boolean hasOnlyFullNames;
    private final boolean lacksColons;

    public Vocabulary(Property property, Collection<Entity> examples, KnowledgeBase kb) {
        this.kb = kb;
        this.property = property.id();
        this.ownWords = Set.copyOf(Names.words(String.join(" ", property.names())));
        List<Value> values = examples.stream()
                .flatMap(entity -> entity.values(property.id()).stream())
                .filter(value -> value.kind() == Value.Kind.ENTITY || value.kind() == Value.Kind.TEXT)
                .toList();
        values.forEach(value -> {
            users.add(identity(value));
            List<String> words = Splitter.on(' ').splitToList(value.label());
            innerWords.addAll(words.subList(Math.min(1, words.size() - 1), words.size() - 1));
        });
        values.stream()
                .distinct()
                .sorted(Comparator.comparingInt(value -> -users.count(identity(value))))
                .forEach(value -> ShortNames.fullNames(value, kb).forEach(name -> {
                    String key = Names.key(name);
                    byKey.putIfAbsent(key, value);
                    openings.add(opening(key));
                }));
        longest =
                values.stream().mapToInt(value -> value.label().length()).max().orElse(0);
        isTitleCase = values.stream()
                                .map(Value::label)
                                .filter(label -> label.contains(" "))
                                .distinct()
                                .count()
                        >= MIN_FOR_CASE
                && values.stream().noneMatch(value -> endsInSmallWord(value.label()));
        lacksColons = users.elementSet().size() >= MIN_FOR_CASE
                && values.stream().noneMatch(value -> value.label().contains(":"));
        hasOnlyFullNames = users.elementSet().size() >= MIN_FOR_CASE
                && values.stream().allMatch(value -> value.label().contains(" "));
        hasCommas = values.stream().anyMatch(value -> value.label().contains(","));
        hasDigits = values.stream().anyMatch(value -> Characters.hasDigit(value.label()));
        hasRaisedDigits = values.stream().anyMatch(value -> SMALL_DIGITS.matchesAnyOf(value.label()));
    }

    /** Equal for values that agree: an entity's id, or a text's key. */
    public static String identity(Value value) {
        return value instanceof TextValue text ? Agreement.key(text) : value.lexical();
    }

    /** The length of the longest value; 0 if there is none. */
    public int longest() {
        return longest;
    }

    /** The text with raised and lowered digits written as the examples write them. */
    public String respell(String text) {
        return hasRaisedDigits || SMALL_DIGITS.matchesNoneOf(text)
                ? text
                : RAISED_OR_LOWERED
                        .matcher(RAISED_BEFORE_DIGIT.matcher(text).replaceAll("$0 "))
                        .replaceAll(digit -> Normalizer.normalize(digit.group(), Normalizer.Form.NFKC));
    }

    /** Whether an example other than {@code subject} has the value. */
    public boolean isFamiliar(Value value, Entity subject) {
        String identity = identity(value);
        int count = users.count(identity);
        return count > 1
                || (count == 1
                        && !Iterables.any(
                                subject.values(property),
                                known -> identity(known).equals(identity)));
    }

    /** Whether a value is an entity of the knowledge base, or an example's. */
    public boolean isKnown(Value value) {
        return (value instanceof EntityValue link && !link.isNew()) || users.contains(identity(value));
    }

    /** Whether a text ends in small letters, as "Not given" does, has a label, or is one word, as "Pending" is; and no known name is so. */
    boolean isUnlikeNames(String text) {
        return (isTitleCase && endsInSmallWord(text))
                || (lacksColons && text.contains(": "))
                || (hasOnlyFullNames
                        && users.elementSet().size() >= MIN_FOR_FULL_NAMES
                        && text.chars().allMatch(c -> Character.isLetter(c) && !Characters.isUnspaced((char) c)));
    }

    private static boolean endsInSmallWord(String text) {
        String last = text.substring(text.lastIndexOf(' ') + 1);
        return last.length() > 1 && last.chars().allMatch(Character::isLowerCase);
    }

    boolean hasDigits() {
        return hasDigits;
    }

    boolean hasOnlyFullNames() {
        return hasOnlyFullNames;
    }

    boolean hasCommas() {
        return hasCommas;
    }

    /** Whether some value has one of these words inside it. */
    boolean hasInside(Set<String> words) {
        return !Collections.disjoint(innerWords, words);
    }

    /** The value of this name, or of its singular. */
    public Optional<Value> find(String name) {
        String key = Names.key(name);
        Value found = byKey.get(key);
        if (found == null && key.length() > 4 && key.endsWith("s")) {
            found = byKey.get(key.substring(0, key.length() - 1));
            found = found == null && key.endsWith("es") ? byKey.get(key.substring(0, key.length() - 2)) : found;
        }
        return Optional.ofNullable(found);
    }

    /** The familiar values that a text names, in order, and the longest where they overlap. */
    public List<Stated> spot(String text, Language language, Entity subject, int limit) {
        List<Span> words = words(text);
        List<Stated> found = new ArrayList<>();
        int first = 0;
        while (first < words.size() && found.size() < limit) {
            int taken = 1;
            String start = Names.key(
                    text.substring(words.get(first).start(), words.get(first).end()));
            boolean mayOpen = start.length() < OPENING_LENGTH || openings.contains(opening(start));
            for (int count = Math.min(MAX_WORDS, words.size() - first); mayOpen && count > 0; count--) {
                String name = text.substring(
                        words.get(first).start(), words.get(first + count - 1).end());
                Optional<Value> value = name.length() > 2 * longest ? Optional.empty() : find(name);
                if (value.isPresent()
                        && isFamiliar(value.get(), subject)
                        && !differsInCaseOnly(value.get(), name)
                        && !isForeignWord(value.get(), name, language)
                        && !isInLongerName(text, words, first, first + count - 1)) {
                    found.add(new Stated(value.get(), name));
                    taken = count;
                    break;
                }
            }
            first += taken;
        }
        return found;
    }

    /** Inside a longer text, a name in a third language is most likely a word of the page's own. One in another script is not. */
    private boolean isForeignWord(Value value, String name, Language language) {
        String key = Names.key(name);
        return byKey.containsKey(key)
                && Scripts.of(name) == UnicodeScript.LATIN
                && ShortNames.fullNames(value, kb, language).stream()
                        .map(Names::key)
                        .noneMatch(key::equals);
    }

    /** As "Velm" is in "Upper Velm" and in "Velm-Tarrow". The word that opens a sentence has its capital anyway. */
    private boolean isInLongerName(String text, List<Span> words, int first, int last) {
        boolean isName = Character.isUpperCase(text.charAt(words.get(first).start()));
        return (first > 0
                        && extend(
                                text,
                                words.get(first - 1),
                                words.get(first - 1).end(),
                                words.get(first).start(),
                                isName && (first > 1 || words.size() <= MAX_WORDS)))
                || (last + 1 < words.size()
                        && extend(
                                text,
                                words.get(last + 1),
                                words.get(last).end(),
                                words.get(last + 1).start(),
                                isName));
    }

    private boolean extend(String text, Span word, int gapStart, int gapEnd, boolean byCapital) {
        String other = text.substring(word.start(), word.end());
        boolean isJoined = gapEnd == gapStart + 1
                && (text.charAt(gapStart) == '-'
                        || (byCapital && text.charAt(gapStart) == ' ' && Character.isUpperCase(other.charAt(0))));
        return isJoined && Names.hasLetter(other) && find(other).isEmpty() && !ownWords.contains(Names.key(other));
    }

    private static List<Span> words(String text) {
        List<Span> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= text.length() && words.size() < MAX_WORDS_SCANNED; at++) {
            if (at == text.length() || !isWordPart(text.charAt(at))) {
                if (at > start) {
                    words.add(new Span(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    /** Also the lowered digit of "CO₂". */
    private static boolean isWordPart(char c) {
        return Names.isWordPart(c)
                || Character.getType(c) == Character.OTHER_NUMBER
                || Character.getType(c) == Character.LETTER_NUMBER;
    }

    /** In a short code, case may be all that tells two values apart, or a value from a word: "US" and "us". */
    static boolean differsInCaseOnly(Value known, String name) {
        return name.length() <= 3
                && !known.label().equals(name)
                && known.label().equalsIgnoreCase(name);
    }

    private static String opening(String key) {
        return key.substring(0, Math.min(key.length(), OPENING_LENGTH));
    }
}
