package dev.okele.extract.text;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Quantity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Describes a mention by hashed features: its words, the words around it, its place, and what the topic is. */
final class Features {
    private static final int WINDOW = 10;
    private static final int LAST_PLACE = 4;

    /** Past these, a long page has mostly turned to other things than its topic's own facts. */
    private static final int OPENING_SENTENCES = 50;

    private static final int MAX_FEATURES = 128;

    private static final Comparator<Map.Entry<String, Integer>> COMMONEST_FIRST =
            Map.Entry.<String, Integer>comparingByValue().reversed();
    private static final int OWN_NAME = "<topic>".hashCode();
    private static final int OTHER_NAME = "<name>".hashCode();
    private static final int NUMBER = "<number>".hashCode();

    private final Reading reading;
    private final Bag bag;
    private final Sighting mention;
    private final Tokens tokens;
    private final Phrase phrase;
    private final int type;
    private final int topicClass;
    private final int[] found = new int[MAX_FEATURES];
    private int count;

    private Features(Reading reading, Bag bag, Sighting mention) {
        this.reading = reading;
        this.bag = bag;
        this.mention = mention;
        this.tokens = mention.tokens();
        this.phrase = mention.phrase();
        this.type = (phrase.kind().isWords() ? bag.type().name() : phrase.kind().name()).hashCode();
        this.topicClass = reading.entity().types().hashCode();
    }

    /**
     * The features of one mention.
     *
     * @param rank how many bags of this type come before its own on the page
     */
    static int[] of(Reading reading, Bag bag, Sighting mention, int rank) {
        Features features = new Features(reading, bag, mention);
        features.addValue();
        features.addNeighbours();
        features.addGovernors();
        features.addPlace(rank);
        return Arrays.copyOf(features.found, features.count);
    }

    private void addValue() {
        int last = phrase.to() - 1;
        add("type", type);
        add("class and type", topicClass, type);
        add(
                "bounds",
                phrase.isMain() ? 1 : 0,
                (tokens.isCapital(phrase.from() - 1) ? 2 : 0) + (tokens.isCapital(phrase.to()) ? 1 : 0));
        add("length", Math.min(phrase.length(), LAST_PLACE), type);
        if (phrase.value() instanceof Quantity quantity) {
            add("unit", quantity.unit().symbol().hashCode());
            add("size", quantity.amount().precision() - quantity.amount().scale());
        } else if (phrase.value() instanceof DateValue date) {
            add("precision", date.precision().name().hashCode(), date.year() / 1000);
        } else {
            add("last word", tokens.hash(last));
            String word = tokens.word(last);
            add("ending", word.substring(Math.max(0, word.length() - 2)).hashCode(), phrase.length() == 1 ? 1 : 0);
            for (int token = phrase.from(); token < Math.min(phrase.to(), phrase.from() + LAST_PLACE); token++) {
                add("word", tokens.isNumber(token) ? NUMBER : tokens.hash(token));
            }
            add("shared with topic", Math.min(2, reading.topic().wordsShared(tokens, phrase)), type);
            add("familiar", Math.min(2, bag.uses().size()), type);
            List<Map.Entry<String, Integer>> uses = new ArrayList<>(bag.uses().entrySet());
            uses.sort(COMMONEST_FIRST);
            for (Map.Entry<String, Integer> use : uses.subList(0, Math.min(LAST_PLACE, uses.size()))) {
                add("value of", use.getKey().hashCode());
                add("class and value of", topicClass, use.getKey().hashCode());
            }
        }
    }

    private void addNeighbours() {
        int first = phrase.from() - 1;
        int second = step(first, -1);
        int left = symbol(first);
        int leftTwo = mix(left, symbol(second));
        int right = symbol(phrase.to());
        add("left", left);
        add("left and type", left, type);
        add("left and class", left, mix(topicClass, type));
        add("left two", leftTwo);
        add("left three", leftTwo, symbol(step(second, -1)));
        add("right", right);
        add("right and type", right, type);
        add("right two", right, symbol(step(phrase.to(), 1)));
        add("both sides", left, right);
        for (int token = Math.max(0, phrase.from() - WINDOW); token < phrase.from(); token++) {
            if (tokens.isContentWord(token)) {
                add("before", stem(token));
            }
        }
        for (int token = phrase.to(); token < phrase.to() + WINDOW / 2; token++) {
            if (tokens.isContentWord(token)) {
                add("after", stem(token));
            }
        }
    }

    /** Stands in for a parse: the words that the mention, or the list that it is in, most likely depends on. */
    private void addGovernors() {
        int linkAt = mention.link();
        int link = symbol(linkAt);
        int cue = mention.contentWordBefore(linkAt + 1);
        int verb = linkAt;
        while (verb >= 0 && !(tokens.isVerb(verb) || (tokens.isContentWord(verb) && tokens.endsWith(verb, "ing")))) {
            verb--;
        }
        add("link", link, mention.listStart() == phrase.from() ? 0 : 1);
        add("link two", link, symbol(step(linkAt, -1)));
        add("cue", stem(cue));
        add("cue and type", stem(cue), type);
        add("cue and link", stem(cue), link);
        add("second cue", stem(mention.contentWordBefore(cue)), type);
        add("verb and type", stem(verb), type);
        add("verb and link", stem(verb), link);
        if (tokens.is(verb - 1, "and")) {
            add("verb and link", stem(verb - 2), link);
        }
        for (int word : Iterables.limit(Lists.reverse(reading.topic().definition()), LAST_PLACE)) {
            add("definition", word, type);
            add("definition and link", word, mix(link, type));
        }
    }

    private void addPlace(int rank) {
        int sentence = Math.min(mention.sentence(), LAST_PLACE);
        int depth = 0;
        for (int token = 0; token < phrase.from(); token++) {
            depth += tokens.is(token, "(") ? 1 : tokens.is(token, ")") ? -1 : 0;
        }
        add("role", mention.role().name().hashCode());
        add("sentence", sentence);
        if (mention.sentence() >= OPENING_SENTENCES) {
            add("late", type);
        }
        add("sentence, class and type", sentence, mix(topicClass, type));
        add("rank", Math.min(rank, LAST_PLACE), mix(topicClass, type));
        add("bracket", Math.min(depth, 1), mix(sentence == 0 ? 1 : 0, type));
        add("mentions", Math.min(bag.mentions().size(), LAST_PLACE));
    }

    /** The next token in a direction, where a whole name or number is one step. */
    private int step(int token, int direction) {
        int symbol = symbol(token);
        int next = token + direction;
        while ((symbol == OWN_NAME || symbol == OTHER_NAME || symbol == NUMBER) && symbol(next) == symbol) {
            next += direction;
        }
        return next;
    }

    private int symbol(int token) {
        if (token >= 0 && token < tokens.size() && mention.roles()[token] == Role.NAME) {
            return OWN_NAME;
        }
        if (tokens.isNumber(token) || (tokens.isCapital(token) && tokens.is(token, WordClass.CALENDAR))) {
            return NUMBER;
        }
        return tokens.isCapital(token) && token > 0 ? OTHER_NAME : tokens.hash(token);
    }

    private int stem(int token) {
        return tokens.prefixHash(token, 5);
    }

    private void add(String name, int value) {
        add(name, value, 0);
    }

    /** Words and figures share no weights: "in" means something else before each. */
    private void add(String name, int first, int second) {
        if (count < MAX_FEATURES) {
            found[count++] = mix(mix(mix(name.hashCode(), phrase.kind().isWords() ? 1 : 0), first), second);
        }
    }

    private static int mix(int first, int second) {
        int mixed = (first * 0x9E3779B1 + second) * 0x85EBCA6B;
        return mixed ^ (mixed >>> 15);
    }
}
