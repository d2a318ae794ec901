package dev.okele.extract.pages;

import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Candidates;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The words of a part of a crawl, without its pages, for a search that is spread over machines. Searched with the counts
 * of the whole crawl, the shards together give the candidates that one {@link PageIndex} would. Immutable.
 */
public final class IndexShard implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(IndexShard.class);

    /**
     * A page that bears an entity's name.
     *
     * @param page its {@link CrawledPage#number}
     * @param isLatest false if a later capture has replaced it
     */
    public record Hit(float score, long page, int shard, String url, boolean isLatest) implements Serializable {
        private static final Comparator<Hit> BEST_FIRST =
                Comparator.comparingDouble(Hit::score).reversed().thenComparingLong(Hit::page);

        /** Joins the hits of two shards. */
        public static List<Hit> best(List<Hit> first, List<Hit> second) {
            return Stream.concat(first.stream(), second.stream())
                    .sorted(BEST_FIRST)
                    .limit(Shortlist.HITS)
                    .toList();
        }

        /** The candidates among the best hits of all shards. */
        public static List<Hit> candidates(List<Hit> hits) {
            return hits.stream()
                    .filter(Hit::isLatest)
                    .limit(Shortlist.MAX_PAGES)
                    .toList();
        }

        /** The pages of those candidates as a source, which names the limits that were reached. */
        public static PageSource asSource(Supplier<List<Page>> pages) {
            return new PageSource() {
                @Override
                public List<Page> candidates(Entity entity) {
                    return pages.get();
                }

                @Override
                public Candidates search(Entity entity) {
                    return Shortlist.of(entity, pages.get(), false);
                }
            };
        }
    }

    /** For each field of the index, how many pages have words in it, and how many words. */
    public record Totals(Map<String, Long> pages, Map<String, Long> words) implements Serializable {
        public Totals plus(Totals other) {
            return new Totals(sum(pages, other.pages), sum(words, other.words));
        }

        private static Map<String, Long> sum(Map<String, Long> first, Map<String, Long> second) {
            Map<String, Long> sum = new HashMap<>(first);
            second.forEach((field, count) -> sum.merge(field, count, Long::sum));
            return sum;
        }
    }

    record Entry(long number, String url) implements Serializable {}

    final int number;
    final List<Entry> entries = new ArrayList<>();
    final BitSet replaced = new BitSet();
    private final Map<String, byte[]> files = new HashMap<>();
    private int skipped;

    /** Parses and indexes pages, which must come in order of number. */
    public IndexShard(int number, Iterator<CrawledPage> pages) throws IOException {
        this.number = number;
        IndexWriterConfig config = new IndexWriterConfig().setMergeScheduler(new SerialMergeScheduler());
        try (Directory directory = new ByteBuffersDirectory()) {
            try (IndexWriter writer = new IndexWriter(directory, config)) {
                Map<String, Map.Entry<Integer, Instant>> captures = new HashMap<>();
                pages.forEachRemaining(page -> add(page, writer, captures));
            }
            for (String name : directory.listAll()) {
                try (IndexInput in = directory.openInput(name, IOContext.DEFAULT)) {
                    byte[] bytes = new byte[Math.toIntExact(in.length())];
                    in.readBytes(bytes, 0, bytes.length);
                    files.put(name, bytes);
                }
            }
        }
    }

    private void add(CrawledPage page, IndexWriter writer, Map<String, Map.Entry<Integer, Instant>> captures) {
        if (page.fault != null) {
            skip(page, page.fault);
            return;
        }
        RawPage raw = page.raw();
        int place = entries.size();
        try {
            entries.add(new Entry(
                    page.number,
                    PageIndexer.add(writer, place, raw, (unused, source) -> true, unused -> raw.bytes())
                            .url()));
        } catch (IOException undecodable) {
            if (!OwnFiles.CAUSE.equals(undecodable.getMessage())) {
                skip(page, String.valueOf(undecodable.getMessage()));
            }
            return;
        }
        if (!raw.isFile()) {
            captures.merge(raw.address(), Map.entry(place, raw.retrieved().orElseThrow()), (earlier, next) -> {
                boolean stays = earlier.getValue().isAfter(next.getValue());
                replaced.set((stays ? next : earlier).getKey());
                return stays ? earlier : next;
            });
        }
    }

    private void skip(CrawledPage page, String cause) {
        skipped++;
        LOG.warn("Skipped {}: {}", Secrets.strip(page.address), cause);
    }

    /** How many pages can be found. */
    public int size() {
        return entries.size() - replaced.cardinality();
    }

    /** How many more could not be read; each is logged with its cause. */
    public int skipped() {
        return skipped;
    }

    public Totals totals() throws IOException {
        Totals totals = new Totals(new HashMap<>(), new HashMap<>());
        try (DirectoryReader reader = open()) {
            for (String field : NameQuery.FIELDS) {
                totals.pages.put(field, (long) reader.getDocCount(field));
                totals.words.put(field, reader.getSumTotalTermFreq(field));
            }
        }
        return totals;
    }

    /** Gives each {@linkplain ShardSearch#terms term}, and the number of pages here that have it. */
    public void forEachTerm(ObjIntConsumer<String> action) throws IOException {
        try (DirectoryReader reader = open()) {
            for (String field : NameQuery.FIELDS) {
                Terms terms = MultiTerms.getTerms(reader, field);
                TermsEnum all = terms == null ? TermsEnum.EMPTY : terms.iterator();
                for (BytesRef word = all.next(); word != null; word = all.next()) {
                    action.accept(new Term(field, word).toString(), all.docFreq());
                }
            }
        }
    }

    DirectoryReader open() throws IOException {
        Directory directory = new ByteBuffersDirectory();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            try (IndexOutput out = directory.createOutput(file.getKey(), IOContext.DEFAULT)) {
                out.writeBytes(file.getValue(), file.getValue().length);
            }
        }
        return DirectoryReader.open(directory);
    }
}
