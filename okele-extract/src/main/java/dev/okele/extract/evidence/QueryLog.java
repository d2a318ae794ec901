package dev.okele.extract.evidence;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multiset;
import dev.okele.core.InputException;
import dev.okele.core.claim.Evidence;
import dev.okele.core.io.TableReader;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.value.ValueParser;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Evidence from search queries that have both the subject and the object. */
public final class QueryLog implements EvidenceCollector {
    private static final String STORE = "query-log";
    private static final double PRIOR_OF_ENTITY = 0.3;
    private static final double PRIOR_OF_TEXT = 0.2;
    private static final int MAX_QUERIES_PER_TRIPLE = 20;
    private static final ValueParser LOCALE = ValueParser.plain();

    private final ImmutableListMultimap<String, Sentence> byWord;

    public QueryLog(Collection<String> queries) {
        ImmutableListMultimap.Builder<String, Sentence> index = ImmutableListMultimap.builder();
        queries.stream()
                .distinct()
                .sorted()
                .map(query -> new Sentence(query, Words.of(query)))
                .forEach(query -> query.words().stems().stream().distinct().forEach(word -> index.put(word, query)));
        byWord = index.build();
    }

    /**
     * Reads a table with a column {@code query}.
     *
     * @throws InputException if the file is missing or malformed
     */
    public static QueryLog read(Path file) {
        Set<String> queries = new HashSet<>();
        try (TableReader table = TableReader.open(file, "query")) {
            table.forEach(row -> queries.add(row.get("query")));
        }
        return new QueryLog(queries);
    }

    @Override
    public Model learn(Vertical vertical) {
        return question -> {
            Targets objects = new Targets(question, vertical);
            Multiset<Triple> counts = HashMultiset.create();
            List<Finding> findings = new ArrayList<>();
            for (Words name :
                    question.entity().names().stream().map(Words::of).distinct().toList()) {
                for (Sentence query : name.stems().stream()
                        .map(byWord::get)
                        .min(Comparator.comparingInt(List::size))
                        .orElse(ImmutableList.of())) {
                    int start = query.words().indexOf(name);
                    (start < 0 ? List.<Targets.Hit>of() : objects.in(query, LOCALE))
                            .stream()
                                    .filter(hit -> hit.end() <= start || hit.start() >= start + name.size())
                                    .map(hit -> hit.sought().triple())
                                    .filter(triple -> counts.add(triple, 1) < MAX_QUERIES_PER_TRIPLE)
                                    .forEach(triple -> findings.add(finding(triple, query, vertical.kb())));
                }
            }
            return findings;
        };
    }

    private Finding finding(Triple triple, Sentence query, KnowledgeBase kb) {
        boolean isEntity = kb.find(triple.object()).isPresent()
                || !kb.named(triple.object()).isEmpty();
        Evidence evidence = new Evidence(
                STORE, Optional.empty(), name(), isEntity ? "entity-to-entity" : "entity-to-text", query.text());
        return new Finding(triple, evidence, "", isEntity ? PRIOR_OF_ENTITY : PRIOR_OF_TEXT);
    }
}
