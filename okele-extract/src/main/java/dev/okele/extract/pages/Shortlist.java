package dev.okele.extract.pages;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.Sites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.jspecify.annotations.Nullable;

/** Picks an entity's candidates from its hits, which it is shown best first. */
final class Shortlist {
    /** How many hits are looked at. */
    static final int HITS = 1000;

    /** Without it, a site that names every entity in its menu would crowd out the others. */
    private static final int CANDIDATES_PER_SITE = 8;

    private static final int CANDIDATES = 100;

    private final Multiset<String> sites = HashMultiset.create();
    private int taken;

    /** {@code entries} gives null for a page that a later capture has replaced. */
    static Candidates search(
            IndexSearcher searcher,
            Entity entity,
            IntFunction<Catalogue.@Nullable Entry> entries,
            IntFunction<Page> pages) {
        try {
            List<Page> found = new ArrayList<>();
            Shortlist shortlist = new Shortlist();
            for (ScoreDoc hit : searcher.search(NameQuery.of(entity), HITS, PageIndex.BEST_FIRST).scoreDocs) {
                int number = ((Number) ((FieldDoc) hit).fields[1]).intValue();
                Catalogue.Entry entry = entries.apply(number);
                if (entry != null && shortlist.takes(entry.url())) {
                    found.add(pages.apply(number));
                }
            }
            return new Candidates(found, List.of(), false);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    boolean takes(String url) {
        boolean takes = taken < CANDIDATES && sites.add(Sites.of(url), 1) < CANDIDATES_PER_SITE;
        taken += takes ? 1 : 0;
        return takes;
    }
}
