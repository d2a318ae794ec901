package dev.okele.extract.pages;

import dev.okele.core.kb.Entity;
import dev.okele.core.value.Brackets;
import dev.okele.extract.name.NameKeys;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.SynonymQuery;

/** The search for an entity's pages. It is built from words, never parsed, so no character in a name is syntax. */
final class NameQuery {
    /** The title, the headings and the address. */
    static final String HEAD = "head";

    static final String BODY = "body";

    static final List<String> FIELDS = List.of(HEAD, BODY);

    /** More would pass the 1,024 clauses that Lucene allows a query. */
    static final int MAX_NAMES = 35;

    private static final int MAX_WORDS = 12;
    private static final float HEAD_BOOST = 4;

    private NameQuery() {}

    static Query of(Entity entity) {
        BooleanQuery.Builder anyName = new BooleanQuery.Builder();
        entity.names().stream()
                .map(name -> WordStream.words(Brackets.without(name)))
                .filter(words -> !words.isEmpty())
                .distinct()
                .limit(MAX_NAMES)
                .map(words -> words.subList(0, Math.min(words.size(), MAX_WORDS)))
                .forEach(words -> {
                    String[] phrase = words.toArray(String[]::new);
                    List<String> distinctive = NameKeys.distinctive(words);
                    anyName.add(new BoostQuery(new PhraseQuery(HEAD, phrase), HEAD_BOOST), Occur.SHOULD);
                    anyName.add(all(HEAD, distinctive), Occur.SHOULD);
                    anyName.add(new PhraseQuery(BODY, phrase), Occur.SHOULD);
                    anyName.add(all(BODY, distinctive), Occur.SHOULD);
                });
        return anyName.build();
    }

    private static Query all(String field, List<String> words) {
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        for (String word : words) {
            SynonymQuery.Builder spellings = new SynonymQuery.Builder(field);
            NameKeys.withAbbreviation(word).forEach(spelling -> spellings.addTerm(new Term(field, spelling)));
            all.add(spellings.build(), Occur.MUST);
        }
        return all.build();
    }
}
