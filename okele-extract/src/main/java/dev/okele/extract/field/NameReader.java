package dev.okele.extract.field;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Linker;
import dev.okele.core.kb.Property;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the text of a name, or of a list of names, into values of one property that takes entities or text. It remembers its answers, since the readings of a field ask much the same. Not thread-safe. */
final class NameReader {
    /** A middle dot with no space beside it stands inside a name, in Chinese as in Catalan. */
    private static final Pattern SEPARATOR =
            Pattern.compile("[;|•、，；،]|(?<= )·|·(?= )|,(?!\\d{3})|(?<=\\p{L}{3}| )/(?=\\p{L}{3}| )");

    private static final String SEPARATOR_SIGNS = ";|•·、，；،,/";
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final CharMatcher EDGES = CharMatcher.anyOf(" ,;:*•·|\"“”–—");

    private static final List<WordList> BEFORE_FIGURES =
            List.of(WordList.APPROXIMATIONS, WordList.LIMITS, WordList.SINCE, WordList.FUNCTION_WORDS);
    private static final List<WordList> BEFORE_OTHER_NAMES =
            List.of(WordList.OTHER_TIMES, WordList.HEDGES, WordList.NEGATIONS);
    private static final int MAX_NAME_WORDS = 8;
    private static final int LONGEST_NAME = 80;
    private static final int SPARE_LENGTH = 10;

    private final Property property;
    private final Vocabulary vocabulary;
    private final Linker linker;

    private final ValueParser parser;
    private final Set<String> conjunctions;
    private final Map<String, Optional<Stated>> wholes = new HashMap<>();
    private final Map<String, Optional<Stated>> ofItems = new HashMap<>();
    private final Map<String, Optional<Value>> known = new HashMap<>();

    NameReader(PropertyProfile profile, ValueParser parser) {
        this.property = profile.property();
        this.vocabulary = profile.vocabulary();
        this.linker = new Linker(profile.kb()).in(parser.language());
        this.parser = parser;
        this.conjunctions = parser.language().words(WordList.CONJUNCTIONS);
    }

    /** The value that all of the text is; empty for a placeholder such as "n/a", and for prose where a name is due. */
    Optional<Stated> whole(String text) {
        return wholes.computeIfAbsent(text, this::readWhole);
    }

    private Optional<Stated> readWhole(String text) {
        String name = trim(text);
        // What an example has is no placeholder.
        if (parser.isPlaceholder(name)
                && vocabulary
                        .find(name)
                        .filter(value -> value.label().equalsIgnoreCase(name))
                        .isEmpty()) {
            return Optional.empty();
        }
        Value value = (known(name).isPresent() ? known(name) : unknown(name)).orElse(null);
        return value == null ? Optional.empty() : Optional.of(new Stated(value, name));
    }

    /** The first items of a list, each with whatever follows it in brackets. A known name is never cut. */
    List<String> items(String text, int limit) {
        if (property.kind() == Value.Kind.ENTITY) {
            linker.expect(() -> possibleNames(text));
        }

        if (known(trim(Brackets.without(text))).isPresent()) {
            return List.of(text);
        }
        List<String> pieces = pieces(text);
        if (mayBeInverted(text, pieces)) {
            return List.of();
        }
        List<String> items = new ArrayList<>();
        for (int i = 0; i < pieces.size() && items.size() < limit; i++) {
            String piece = pieces.get(i);
            String withNext = i + 1 < pieces.size() ? piece + "," + pieces.get(i + 1) : null;
            if (withNext != null && (isNameSuffix(pieces.get(i + 1)) || isKnown(withNext))) {
                items.add(withNext);
                i++;
            } else {
                items.addAll(splitAtAnd(piece, i > 0 && i == pieces.size() - 1));
            }
        }
        return items.subList(0, Math.min(limit, items.size()));
    }

    /** "Tarrow, Anna" is hardly two names, where the known ones are full names. */
    private boolean mayBeInverted(String text, List<String> pieces) {
        return pieces.size() == 2
                && property.kind() == Value.Kind.ENTITY
                && vocabulary.hasOnlyFullNames()
                && text.contains(", ")
                && pieces.stream().noneMatch(piece -> piece.strip().contains(" ") || isKnown(piece));
    }

    /** The value of one item of a list, less its brackets, and less a figure at its end that is a note on it. */
    Optional<Stated> item(String item) {
        return ofItems.computeIfAbsent(item, this::readItem);
    }

    private Optional<Stated> readItem(String item) {
        return parser.retracts(Brackets.note(item), property.cardinality() == Cardinality.ONE)
                ? Optional.empty()
                : whole(core(item));
    }

    /** What {@link #items} may look up for a list, so that a remote knowledge base is asked once. */
    private List<String> possibleNames(String list) {
        List<String> pieces = pieces(list);
        Stream<String> pairs = IntStream.range(1, pieces.size()).mapToObj(i -> pieces.get(i - 1) + "," + pieces.get(i));
        Stream<String> halves = pieces.stream().flatMap(piece -> halves(piece).stream());
        return Stream.of(Stream.of(list), pieces.stream(), pairs, halves)
                .flatMap(items -> items)
                .map(this::bare)
                .flatMap(bare -> Stream.concat(
                        Stream.of(bare), closingFigure(bare).map(figure -> before(figure, bare)).stream()))
                .filter(name -> name.length() <= LONGEST_NAME)
                .toList();
    }

    private String core(String item) {
        String bare = bare(item);
        if (DIGITS.matchesNoneOf(bare) || known(bare).isPresent()) {
            return bare;
        }
        Mention<Quantity> figure = closingFigure(bare).orElse(null);
        if (figure == null) {
            return bare;
        }
        String name = before(figure, bare);
        if (known(name).isPresent()) {
            return name;
        }
        // The words may as well belong to the figure: "from $5". Only names that have no figures show that it is a
        // note.
        if (property.kind() != Value.Kind.ENTITY && (vocabulary.longest() == 0 || vocabulary.hasDigits())) {
            return bare;
        }
        return leadTo(name, figure, bare) ? "" : name;
    }

    /** Whether the words before a figure lead to it, and so are no name. */
    private boolean leadTo(String words, Mention<Quantity> figure, String text) {
        String last = CharMatcher.is('.')
                .trimFrom(words.substring(words.lastIndexOf(' ') + 1))
                .toLowerCase(Locale.ROOT);
        return parser.isBound(text, figure)
                || BEFORE_FIGURES.stream()
                        .anyMatch(list -> parser.language().words(list).contains(last));
    }

    private String bare(String item) {
        // A note follows its value, so the brackets that open a text are a part of it: "[B] north wing".
        int opening =
                property.kind() == Value.Kind.TEXT && item.startsWith("[") && Names.hasLetter(Brackets.inside(item))
                        ? item.indexOf(']') + 1
                        : 0;
        String bare = trim(item.substring(0, opening)
                + (opening > 0 && item.startsWith(" ", opening) ? " " : "")
                + Brackets.without(item.substring(opening).strip()));
        int space = bare.indexOf(' ');
        return space > 0 && conjunctions.contains(bare.substring(0, space)) ? bare.substring(space + 1) : bare;
    }

    private boolean isNameSuffix(String piece) {
        return parser.language()
                .words(WordList.NAME_SUFFIXES)
                .contains(CharMatcher.anyOf(" .").trimFrom(piece).toLowerCase(Locale.ROOT));
    }

    /** What stands before and after the first conjunction; none if there is none. */
    private List<String> halves(String piece) {
        for (int space = piece.indexOf(' ', 1); space > 0; ) {
            int next = piece.indexOf(' ', space + 1);
            if (next > 0 && next + 1 < piece.length() && conjunctions.contains(piece.substring(space + 1, next))) {
                return List.of(piece.substring(0, space), piece.substring(next + 1));
            }
            space = next;
        }
        return List.of();
    }

    /** The quantity that ends a text, if that has no other digit. */
    private static Optional<Mention<Quantity>> closingFigure(String text) {
        return QuantityReader.DECIMAL_POINT.findAll(text).stream()
                .filter(figure -> figure.start() > 0
                        && DIGITS.matchesNoneOf(text.substring(0, figure.start()))
                        && figure.end() == text.length()
                        && !figure.value().unit().isNone())
                .findFirst();
    }

    private static String before(Mention<Quantity> figure, String text) {
        return trim(text.substring(0, figure.start()));
    }

    private boolean isKnown(String item) {
        return known(core(item)).isPresent();
    }

    /** "And" stands inside many names. It separates two known ones, the last two of a list, or two full names where no known value has it. */
    private List<String> splitAtAnd(String piece, boolean endsList) {
        List<String> halves = halves(piece);
        if (halves.size() < 2 || isKnown(piece)) {
            return List.of(piece);
        }
        boolean hasFigure = DIGITS.matchesAnyOf(piece);
        boolean isPair = property.kind() == Value.Kind.ENTITY
                && property.cardinality() == Cardinality.MANY
                && !vocabulary.hasInside(conjunctions)
                && (halves.stream().anyMatch(this::isKnown) || isTwoNames(piece));
        return ((endsList || isPair) && !hasFigure) || halves.stream().allMatch(this::isKnown)
                ? halves
                : List.of(piece);
    }

    /** Whether a value is to be a new entity, and its text is no one name. */
    boolean isDoubtfulName(Value value) {
        String name = value.label();
        return value instanceof EntityValue link
                && link.isNew()
                && (vocabulary.isUnlikeNames(name) || isTwoNames(name) || isList(name) || isAlternative(name));
    }

    /** Whether a comma parts full names, as it does in no known value. */
    private boolean isList(String text) {
        List<String> pieces = pieces(text);
        return pieces.size() > 1
                && !vocabulary.hasCommas()
                && pieces.stream().allMatch(piece -> piece.strip().contains(" "));
    }

    /** Whether "and" joins two full names, as it does in no known value. */
    private boolean isTwoNames(String text) {
        List<String> halves = halves(text);
        return !halves.isEmpty()
                && !vocabulary.hasInside(conjunctions)
                && halves.stream().allMatch(half -> half.strip().contains(" "));
    }

    /** Whether it is no one present name: a choice, a former, supposed or denied one, or what a template failed to fill in. */
    private boolean isAlternative(String text) {
        List<String> words = Splitter.on(' ').splitToList(text);
        boolean isChoice = words.size() > 4
                && !vocabulary.hasInside(parser.language().words(WordList.RANGE_WORDS))
                && words.subList(2, words.size() - 2).stream()
                        .anyMatch(parser.language().words(WordList.RANGE_WORDS)::contains);
        return isChoice
                || text.contains("{")
                || text.endsWith("...")
                || text.endsWith("…")
                || (words.size() > 1 && opensWithRemark(words));
    }

    /** A capital may make the word a part of the name, unless a known one follows: "Possibly Orl Works". */
    private boolean opensWithRemark(List<String> words) {
        String first = words.get(0).toLowerCase(Locale.ROOT);
        return BEFORE_OTHER_NAMES.stream()
                        .anyMatch(list -> parser.language().words(list).contains(first))
                && (first.equals(words.get(0)) || isKnownName(String.join(" ", words.subList(1, words.size()))));
    }

    private boolean isKnownName(String name) {
        return vocabulary.find(name).isPresent() || known(name).isPresent();
    }

    private static List<String> pieces(String text) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int depth = 0;
        Matcher separator = SEPARATOR.matcher(text).useTransparentBounds(true);
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '(' || c == '[') {
                depth++;
            } else if (c == ')' || c == ']') {
                depth = Math.max(0, depth - 1);
            } else if (depth == 0
                    && (c < 'a' || c > 'z')
                    && SEPARATOR_SIGNS.indexOf(c) >= 0
                    && separator.region(at, text.length()).lookingAt()) {
                pieces.add(text.substring(start, at));
                start = at + 1;
            }
        }
        pieces.add(text.substring(start));
        pieces.removeIf(String::isBlank);
        return pieces;
    }

    private Optional<Value> known(String name) {
        return known.computeIfAbsent(name, this::lookUp);
    }

    private Optional<Value> lookUp(String name) {
        if (name.length() > Math.max(LONGEST_NAME, vocabulary.longest())) {
            return Optional.empty();
        }
        if (property.kind() != Value.Kind.ENTITY) {
            // The examples' spelling of a text is the knowledge base's convention.
            return vocabulary
                    .find(name)
                    .filter(value -> Names.key(value.label()).equals(Names.key(name))
                            && !Vocabulary.differsInCaseOnly(value, name));
        }
        return linker.link(property, name)
                .map(Value.class::cast)
                .or(() -> vocabulary
                        .find(name)
                        .filter(value -> !Names.key(value.label()).equals(Names.key(name))));
    }

    private Optional<Value> unknown(String name) {
        if (property.kind() != Value.Kind.ENTITY) {
            boolean fits = vocabulary.longest() == 0 || name.length() <= 2 * vocabulary.longest() + SPARE_LENGTH;
            return fits ? property.conform(Value.text(vocabulary.respell(name))) : Optional.empty();
        }
        boolean isName = name.length() <= Math.max(LONGEST_NAME, vocabulary.longest())
                && CharMatcher.is(' ').countIn(name) < Math.max(MAX_NAME_WORDS, vocabulary.longest() / 4)
                && Names.hasLetter(name);
        // A name that several entities have stays text, for the enricher to link by its context.
        return isName
                ? Optional.of(
                        linker.linkOrMint(property, name).map(Value.class::cast).orElse(Value.text(name)))
                : Optional.empty();
    }

    /** A closing point goes too, unless it ends an initial or an abbreviation. */
    private static String trim(String text) {
        String trimmed = EDGES.trimFrom(text);
        int lastWord = trimmed.length() - 1 - trimmed.lastIndexOf(' ');
        boolean endsSentence = trimmed.endsWith(".") && lastWord > 4 && trimmed.charAt(trimmed.length() - 3) != '.';
        return endsSentence ? trimmed.substring(0, trimmed.length() - 1) : trimmed;
    }
}
