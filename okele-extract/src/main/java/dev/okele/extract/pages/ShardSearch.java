package dev.okele.extract.pages;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.okele.core.kb.Entity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SynonymQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Searches one {@link IndexShard}, and scores as an index of the whole crawl would. It holds only memory. */
public final class ShardSearch {
    private final IndexShard shard;
    private final IndexShard.Totals totals;
    private final DirectoryReader reader;

    /** {@code totals} are those of all shards. */
    public ShardSearch(IndexShard shard, IndexShard.Totals totals) throws IOException {
        this.shard = shard;
        this.totals = totals;
        this.reader = shard.open();
    }

    /** The terms that the search for an entity uses, each a field and a word. */
    public static Set<String> terms(Entity entity) {
        return termsOf(NameQuery.of(entity));
    }

    /** The shards that can have a hit for the entity, given those that have each term. */
    public static BitSet shardsFor(Entity entity, Function<String, BitSet> having) {
        return shardsFor(
                NameQuery.withRareWords(
                        NameQuery.of(entity),
                        entity,
                        term -> having.apply(term.toString()).cardinality()),
                having);
    }

    private static BitSet shardsFor(Query query, Function<String, BitSet> having) {
        if (query instanceof BoostQuery boosted) {
            return shardsFor(boosted.getQuery(), having);
        }
        if (query instanceof DisjunctionMaxQuery best) {
            return join(best.getDisjuncts().stream().map(one -> shardsFor(one, having)), false);
        }
        if (query instanceof BooleanQuery clauses) {
            boolean needsAll = clauses.clauses().stream().anyMatch(BooleanClause::isRequired);
            return join(
                    clauses.clauses().stream()
                            .filter(clause -> clause.isRequired() || !needsAll)
                            .map(clause -> shardsFor(clause.getQuery(), having)),
                    needsAll);
        }
        checkArgument(
                query instanceof PhraseQuery || query instanceof SynonymQuery || query instanceof TermQuery,
                "cannot be routed by its terms: %s",
                query);
        return join(termsOf(query).stream().map(having), query instanceof PhraseQuery);
    }

    private static BitSet join(Stream<BitSet> sets, boolean needsAll) {
        return sets.map(set -> (BitSet) set.clone())
                .reduce((joined, next) -> {
                    if (needsAll) {
                        joined.and(next);
                    } else {
                        joined.or(next);
                    }
                    return joined;
                })
                .orElseGet(BitSet::new);
    }

    private static Set<String> termsOf(Query query) {
        Set<Term> terms = new HashSet<>();
        query.visit(QueryVisitor.termCollector(terms));
        return terms.stream().map(Term::toString).collect(Collectors.toSet());
    }

    /**
     * This shard's best hits, best first.
     *
     * @param pagesWith for each of the entity's {@link #terms}, how many pages of the whole crawl have it
     */
    public List<IndexShard.Hit> hits(Entity entity, Map<String, Long> pagesWith) throws IOException {
        List<IndexShard.Hit> hits = new ArrayList<>();
        Query query = NameQuery.withRareWords(
                NameQuery.of(entity), entity, term -> pagesWith.getOrDefault(term.toString(), 0L));
        for (ScoreDoc hit : new Searcher(pagesWith).best(query, Shortlist.HITS)) {
            Object[] order = ((FieldDoc) hit).fields;
            int place = ((Number) order[1]).intValue();
            IndexShard.Entry page = shard.entries.get(place);
            hits.add(new IndexShard.Hit(
                    (Float) order[0], page.number(), shard.number, page.url(), !shard.replaced.get(place)));
        }
        return hits;
    }

    private final class Searcher extends NameSearcher {
        private final Map<String, Long> pagesWith;

        /** Synonyms count as the commonest of them, which this shard may lack. */
        private long pagesWithSynonym;

        Searcher(Map<String, Long> pagesWith) {
            super(reader);
            this.pagesWith = pagesWith;
        }

        @Override
        public Weight createWeight(Query query, ScoreMode mode, float boost) throws IOException {
            pagesWithSynonym = query instanceof SynonymQuery
                    ? termsOf(query).stream()
                            .mapToLong(term -> pagesWith.getOrDefault(term, 0L))
                            .max()
                            .orElse(0)
                    : 0;
            return super.createWeight(query, mode, boost);
        }

        @Override
        public TermStatistics termStatistics(Term term, int pagesHere, long usesHere) {
            long pages = Math.max(pagesWithSynonym, requireNonNull(pagesWith.get(term.toString())));
            return new TermStatistics(term.bytes(), pages, pages);
        }

        @Override
        public @Nullable CollectionStatistics collectionStatistics(String field) {
            long pages = totals.pages().getOrDefault(field, 0L);
            return pages == 0
                    ? null
                    : new CollectionStatistics(
                            field, pages, pages, totals.words().getOrDefault(field, 0L), pages);
        }
    }
}
