package dev.okele.extract.language.english;

import static dev.okele.extract.grammar.FeatureHasher.MANY;
import static dev.okele.extract.grammar.FeatureHasher.mix;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.extract.grammar.FeatureHasher;
import dev.okele.extract.grammar.ValuePhrase;

/** The features of a mention that take English to find: its words, the words around it, and what the topic is. */
final class ContextFeatures {
    private static final int WINDOW = 10;
    private static final int STEM_LETTERS = 5;
    private static final int OWN_NAME = "<topic>".hashCode();
    private static final int OTHER_NAME = "<name>".hashCode();
    private static final int NUMBER = "<number>".hashCode();

    private final EnglishMention mention;
    private final FeatureHasher features;
    private final Tokens tokens;
    private final ValuePhrase phrase;
    private final int type;

    private ContextFeatures(EnglishMention mention, FeatureHasher features) {
        this.mention = mention;
        this.features = features;
        this.tokens = mention.tokens();
        this.phrase = mention.phrase();
        this.type = features.type();
    }

    static void add(EnglishMention mention, FeatureHasher features) {
        ContextFeatures context = new ContextFeatures(mention, features);
        if (mention.phrase().kind().isWords()) {
            context.addWords();
        }
        context.addNeighbours();
        context.addGovernors();
        context.addPlace();
    }

    private void addWords() {
        int last = phrase.to() - 1;
        features.add("last word", tokens.hash(last));
        String word = tokens.word(last);
        features.add("ending", word.substring(Math.max(0, word.length() - 2)).hashCode(), phrase.length() == 1 ? 1 : 0);
        for (int token = phrase.from(); token < Math.min(phrase.to(), phrase.from() + MANY); token++) {
            features.add("word", tokens.isNumber(token) ? NUMBER : tokens.hash(token));
        }
        features.add("shared with topic", Math.min(2, mention.topic().wordsShared(tokens, phrase)), type);
    }

    private void addNeighbours() {
        int first = phrase.from() - 1;
        int second = step(first, -1);
        int left = symbol(first);
        int leftTwo = mix(left, symbol(second));
        int right = symbol(phrase.to());
        features.add("left", left);
        features.add("left and type", left, type);
        features.add("left and class", left, features.classAndType());
        features.add("left two", leftTwo);
        features.add("left three", leftTwo, symbol(step(second, -1)));
        features.add("right", right);
        features.add("right and type", right, type);
        features.add("right two", right, symbol(step(phrase.to(), 1)));
        features.add("both sides", left, right);
        for (int token = Math.max(0, phrase.from() - WINDOW); token < phrase.from(); token++) {
            if (tokens.isContentWord(token)) {
                features.add("before", stem(token));
            }
        }
        for (int token = phrase.to(); token < phrase.to() + WINDOW / 2; token++) {
            if (tokens.isContentWord(token)) {
                features.add("after", stem(token));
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
        features.add("link", link, mention.listStart() == phrase.from() ? 0 : 1);
        features.add("link two", link, symbol(step(linkAt, -1)));
        features.add("cue", stem(cue));
        features.add("cue and type", stem(cue), type);
        features.add("cue and link", stem(cue), link);
        features.add("second cue", stem(mention.contentWordBefore(cue)), type);
        features.add("verb and type", stem(verb), type);
        features.add("verb and link", stem(verb), link);
        if (tokens.is(verb - 1, "and")) {
            features.add("verb and link", stem(verb - 2), link);
        }
        for (String word : Iterables.limit(Lists.reverse(mention.topic().definition()), MANY)) {
            features.add("definition", word.hashCode(), type);
            features.add("definition and link", word.hashCode(), mix(link, type));
        }
    }

    private void addPlace() {
        int depth = 0;
        for (int token = 0; token < phrase.from(); token++) {
            depth += tokens.is(token, "(") ? 1 : tokens.is(token, ")") ? -1 : 0;
        }
        features.add(
                "bounds",
                phrase.isMain() ? 1 : 0,
                (tokens.isCapital(phrase.from() - 1) ? 2 : 0) + (tokens.isCapital(phrase.to()) ? 1 : 0));
        features.add("role", mention.role().name().hashCode());
        features.add("bracket", Math.min(depth, 1), mix(mention.sentence() == 0 ? 1 : 0, type));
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
        if (token >= 0 && token < tokens.size() && mention.roles()[token] == DiscourseRole.NAME) {
            return OWN_NAME;
        }
        if (tokens.isNumber(token) || (tokens.isCapital(token) && tokens.is(token, WordClass.CALENDAR))) {
            return NUMBER;
        }
        return tokens.isCapital(token) && token > 0 ? OTHER_NAME : tokens.hash(token);
    }

    private int stem(int token) {
        return tokens.prefixHash(token, STEM_LETTERS);
    }
}
