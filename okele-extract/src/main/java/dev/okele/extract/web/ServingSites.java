package dev.okele.extract.web;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sites that are known to have served a page, so that a 401 or 403 from them is a failure. It grows only between the stages
 * of a run, so that one entity's result does not depend on what was fetched for another. Thread-safe.
 */
final class ServingSites {
    private static final String NOTE = "serving sites";

    private final WarcCache cache;
    private final Set<String> sites = ConcurrentHashMap.newKeySet();
    private final Set<String> recorded = new TreeSet<>();

    ServingSites(WarcCache cache) {
        this.cache = cache;
        cache.note(NOTE)
                .ifPresent(note ->
                        recorded.addAll(Splitter.on('\n').splitToList(new String(note, StandardCharsets.UTF_8))));
        sites.addAll(recorded);
        endStage();
    }

    boolean contains(String site) {
        return sites.contains(site);
    }

    /** As {@link #contains}, with the current stage too. */
    boolean containsByNow(String site) {
        return contains(site) || cache.sitesWithPages().contains(site);
    }

    void endStage() {
        sites.addAll(cache.sitesWithPages());
    }

    /** Adds sites that served pages elsewhere, as to the run that learned a model. */
    void add(Set<String> others) {
        sites.addAll(others);
    }

    /** Tells the next run of these sites, which it needs to know before it loads a model. */
    synchronized void remember(Set<String> others) {
        if (recorded.addAll(Sets.difference(others, cache.sitesWithPages()))) {
            try {
                cache.putNote(NOTE, String.join("\n", recorded).getBytes(StandardCharsets.UTF_8));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
