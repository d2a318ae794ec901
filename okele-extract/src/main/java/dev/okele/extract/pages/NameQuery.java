package dev.okele.extract.pages;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Translation;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import dev.okele.extract.name.NameKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.SynonymQuery;
import org.apache.lucene.search.TermQuery;

/** The search for an entity's pages. It is built from words, never parsed, so no character in a name is syntax. */
final class NameQuery {
    /** The title, the headings and the address. */
    static final String HEAD = "head";

    static final String BODY = "body";

    static final List<String> FIELDS = List.of(HEAD, BODY);

    /** Of the label and aliases. All translations are searched for besides. */
    static final int MAX_NAMES = 35;

    private static final int MAX_WORDS = 12;
    private static final float HEAD_BOOST = 4;

    /** What may identify a page under any name: digits behind a prefix, or as many as an ISBN has. */
    private static final Pattern CODE = Pattern.compile("[A-Za-z]{1,4}-?\\d{5,20}|(?:\\d-?){9,13}[\\dXx]");

    private static final int MAX_CODES = 10;
    private static final int MAX_FACTS = 100;

    /** A word is rare if no more pages have it. */
    private static final int RARE = 5;

    private static final int SHORTEST_RARE_WORD = 3;

    private NameQuery() {}

    static Query of(Entity entity) {
        return of(entity, word -> true);
    }

    /**
     * The same hits and scores, at less cost: of hundreds of translations, a crawl has the words of few.
     *
     * @param isIndexed whether some page has a word
     */
    static Query of(Entity entity, Predicate<String> isIndexed) {
        Set<List<String>> seen = new HashSet<>();
        List<Query> names = new ArrayList<>();
        for (String name : entity.ownNames()) {
            List<String> words = words(name);
            if (!words.isEmpty() && names.size() < MAX_NAMES && seen.add(words)) {
                names.add(any(clauses(words, FIELDS)));
                NameKeys.shortForms(name).stream()
                        .map(NameQuery::words)
                        .filter(form -> !form.isEmpty() && seen.add(form))
                        .forEach(form -> names.add(all(HEAD, form)));
                NameKeys.cellForms(name).stream()
                        .map(NameQuery::words)
                        .filter(form -> !form.isEmpty())
                        .forEach(form -> names.add(new PhraseQuery(BODY, form.toArray(String[]::new))));
            }
        }
        codes(entity).stream()
                .flatMap(code ->
                        Stream.of(code.lexical(), Names.key(code.lexical()).replace(".", "")))
                .map(NameQuery::words)
                .filter(seen::add)
                .forEach(code ->
                        FIELDS.forEach(field -> names.add(new PhraseQuery(field, code.toArray(String[]::new)))));
        List<Query> translations = new ArrayList<>();
        for (Translation translation : entity.translations()) {
            List<String> words = words(translation.text());
            if (!words.isEmpty()
                    && seen.add(words)
                    && NameKeys.distinctive(words).stream()
                            .allMatch(word ->
                                    NameKeys.withAbbreviation(word).stream().anyMatch(isIndexed))) {
                // In running text, a short one is mostly another language's word. An ideograph is not.
                boolean isHeadOnly = translation.isShort() && !Scripts.hasUnspaced(translation.text());
                translations.add(any(clauses(words, isHeadOnly ? List.of(HEAD) : FIELDS)));
            }
        }
        // Only the best counts, or a page that lists them all would come first.
        if (!translations.isEmpty()) {
            names.add(new DisjunctionMaxQuery(translations, 0));
        }
        return any(names);
    }

    /**
     * Adds the few pages that have just a rare word of the label, since a list may leave out the others: "Orm" for "Mount Orm".
     *
     * @param pagesWith how many pages have a term; a lower bound gives more hits
     */
    static Query withRareWords(Query name, Entity entity, ToLongFunction<Term> pagesWith) {
        List<Query> clauses = new ArrayList<>(List.of(name));
        List<String> words = NameKeys.distinctive(words(entity.label()));
        words.stream()
                .filter(word -> words.size() > 1 && word.length() >= SHORTEST_RARE_WORD && !Characters.hasDigit(word))
                .distinct()
                .map(word -> new Term(BODY, word))
                .filter(term -> pagesWith.applyAsLong(term) <= RARE)
                .forEach(term -> clauses.add(new TermQuery(term)));
        return any(clauses);
    }

    /** Of the pages that a name finds, those with the words of a known value or of the entity's qualifier. */
    static Query withFacts(Query name, Entity entity) {
        List<Query> facts = Stream.concat(
                        Stream.of(Brackets.inside(entity.label())),
                        values(entity).limit(MAX_FACTS).flatMap(NameQuery::spellings))
                .map(WordStream::words)
                .filter(words -> !words.isEmpty())
                .distinct()
                .map(words -> all(BODY, words.subList(0, Math.min(words.size(), MAX_WORDS))))
                .toList();
        return new BooleanQuery.Builder()
                .add(name, Occur.FILTER)
                .add(any(facts), Occur.MUST)
                .build();
    }

    private static List<Value> codes(Entity entity) {
        return values(entity)
                .filter(value -> value instanceof TextValue
                        && CODE.matcher(value.lexical()).matches())
                .limit(MAX_CODES)
                .toList();
    }

    /** All of an entity that a search by name depends on. */
    static Entity searched(Entity entity) {
        return entity.withFacts(Map.of("codes", codes(entity)));
    }

    private static Stream<Value> values(Entity entity) {
        return entity.facts().values().stream().flatMap(List::stream);
    }

    /** A number with and without its thousands set apart, and a date as its year. */
    private static Stream<String> spellings(Value value) {
        if (value instanceof Quantity number) {
            return Stream.of(
                    number.amount().stripTrailingZeros().toPlainString(),
                    String.format(Locale.ROOT, "%,d", number.amount().toBigInteger()));
        }
        return Stream.of(
                value instanceof DateValue date ? Integer.toString(date.year()) : Brackets.without(value.label()));
    }

    private static List<String> words(String name) {
        List<String> words = WordStream.words(Brackets.without(name));
        return words.subList(0, Math.min(words.size(), MAX_WORDS));
    }

    private static List<Query> clauses(List<String> words, List<String> fields) {
        // Most long pages have the characters of a name somewhere, so those count only in a row.
        boolean isUnspaced = words.stream().anyMatch(Scripts::hasUnspaced);
        List<Query> clauses = new ArrayList<>();
        for (String field : fields) {
            Query phrase = new PhraseQuery(field, words.toArray(String[]::new));
            clauses.add(field.equals(HEAD) ? new BoostQuery(phrase, HEAD_BOOST) : phrase);
            if (!isUnspaced || field.equals(HEAD)) {
                clauses.add(all(field, NameKeys.distinctive(words)));
            }
        }
        return clauses;
    }

    private static Query any(List<Query> clauses) {
        if (clauses.size() == 1) {
            return clauses.get(0);
        }
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        clauses.forEach(clause -> any.add(clause, Occur.SHOULD));
        return any.build();
    }

    private static Query all(String field, List<String> words) {
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        for (String word : words) {
            all.add(anySpelling(field, NameKeys.withAbbreviation(word)), Occur.MUST);
        }
        return all.build();
    }

    /** Lucene would simplify a lone spelling too, but in one more pass over the whole query. */
    private static Query anySpelling(String field, List<String> spellings) {
        if (spellings.size() == 1) {
            return new TermQuery(new Term(field, spellings.get(0)));
        }
        SynonymQuery.Builder any = new SynonymQuery.Builder(field);
        spellings.forEach(spelling -> any.addTerm(new Term(field, spelling)));
        return any.build();
    }
}
