package dev.okele.core.batch;

import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.io.LockedFolder;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.store.Data;
import dev.okele.core.store.Envelope;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A batch that keeps its model and its results in a folder as it goes. Opened again after a crash, it gives the sink the
 * results that it has, and then goes on, so the sink sees what it would have seen in an unbroken run.
 *
 * <pre>{@code
 * try (ResumableBatch batch = ResumableBatch.open(folder, Map.of("kb", kbChecksum, "crawl", crawlChecksum))) {
 *     Enricher enricher = batch.learn(Okele.enricher(kb, pages));
 *     batch.write(Path.of("facts.tsv"), out -> {
 *         FactWriter writer = FactWriter.tsv(out);
 *         batch.enrichAll(enricher, entities, Wanted.PREDICTED, writer::write);
 *         writer.finish();
 *     });
 * }
 * }</pre>
 *
 * <p>A batch that an earlier release of the library began is resumed too. One run at a time can use a folder.
 * Not thread-safe.
 */
public final class ResumableBatch implements Closeable {
    private static final Envelope FORMAT = new Envelope("batch", 1);

    /** Nothing else in the folder is ever deleted. */
    private static final Set<String> OWN_FILES = Set.of("inputs", "journal", "repairs", "model", "draft", "scratch");

    private static final int RETRIED_TOGETHER = 10_000;

    /** The first release's command line listed its own version as an input. No later one can match it. */
    private static final String RELEASE = "the release";

    private record Inputs(Map<String, String> byName) {}

    private final Path path;
    private final LockedFolder folder;
    private final Journal journal;
    private boolean isFinished;
    private long resumed;

    private ResumableBatch(Path path, LockedFolder folder) {
        this.path = path;
        this.folder = folder;
        this.journal = new Journal(folder.resolve("journal"));
    }

    /**
     * Starts a batch, or takes up the one in the folder.
     *
     * @param inputs whatever the results depend on, by name: settings, and checksums of files
     * @throws InputException if another run has the folder, if it holds results for other inputs, or other files
     */
    public static ResumableBatch open(Path folder, Map<String, String> inputs) throws IOException {
        return open(folder, inputs, false);
    }

    /** As {@link #open}, but it discards what an earlier run left. */
    public static ResumableBatch restart(Path folder, Map<String, String> inputs) throws IOException {
        return open(folder, inputs, true);
    }

    private static ResumableBatch open(Path path, Map<String, String> inputs, boolean afresh) throws IOException {
        LockedFolder folder = LockedFolder.tryLock(path, OWN_FILES)
                .orElseThrow(() -> new InputException(path + ": another run is writing this output; let it end first"));
        try {
            ResumableBatch batch = new ResumableBatch(path, folder);
            if (afresh || !batch.wasStartedWith(inputs)) {
                folder.clear();
                Data stored = Data.of(Inputs.class, new Inputs(new TreeMap<>(inputs)));
                OutputFiles.write(folder.resolve("inputs"), out -> FORMAT.write(stored, out));
            }
            return batch;
        } catch (IOException | RuntimeException failure) {
            folder.close();
            throw failure;
        }
    }

    /** A run that had no result yet has nothing to lose, and gives way to one with other inputs. */
    private boolean wasStartedWith(Map<String, String> inputs) throws IOException {
        Path file = folder.resolve("inputs");
        if (!Files.exists(file)) {
            return false;
        }
        Map<String, String> earlier;
        try (InputStream in = Files.newInputStream(file)) {
            earlier = FORMAT.read(in).data().as(Inputs.class).byName();
        } catch (InputException unreadable) {
            throw refusal("its file of inputs " + unreadable.getMessage());
        }
        List<String> changed = Sets.union(earlier.keySet(), inputs.keySet()).stream()
                .filter(name -> !name.equals(RELEASE) || inputs.containsKey(name))
                .filter(name -> !Objects.equals(earlier.get(name), inputs.get(name)))
                .sorted()
                .toList();
        if (!changed.isEmpty() && !journal.isEmpty()) {
            throw refusal(String.join(", ", changed) + " changed since it began");
        }
        return changed.isEmpty();
    }

    private InputException refusal(String cause) {
        return new InputException(path + ": the unfinished batch here cannot be resumed: " + cause
                + "; restart it, or delete this folder");
    }

    /** A place for the caller's own work, such as a page index, which lasts as long as the batch is unfinished. */
    public Path scratch() {
        return folder.resolve("scratch");
    }

    /**
     * The enricher that an earlier run learned, or else a new one. One that cannot be saved is learned each time.
     * If something failed while it learned, the next run starts afresh, and so tries that again.
     */
    public Enricher learn(EnricherBuilder builder) throws IOException {
        Path file = folder.resolve("model");
        if (Files.exists(file)) {
            return builder.load(file);
        }
        Enricher enricher = builder.learn();
        if (!enricher.learningFailures().isEmpty()) {
            preventResuming();
        } else if (enricher.isSavable()) {
            enricher.save(file);
        }
        return enricher;
    }

    /**
     * As {@link Enricher#enrichAll}, with the results of earlier runs first. An entity for which something failed there is
     * tried again, since an outage may be why the run was stopped.
     *
     * @throws InputException if those were for other entities, or in other units
     */
    public void enrichAll(Enricher enricher, Iterable<Entity> entities, Wanted wanted, Consumer<Enrichment> sink)
            throws IOException {
        Iterator<Entity> open = entities.iterator();
        replay(enricher, open, wanted, sink);
        try (OutputStream out = journal.append()) {
            enricher.enrichAll(() -> open, wanted, result -> {
                Journal.write(result, out);
                sink.accept(result);
            });
        }
    }

    /** A result that is put right goes to a second journal, so that the next run need not try it again. */
    private void replay(Enricher enricher, Iterator<Entity> open, Wanted wanted, Consumer<Enrichment> sink)
            throws IOException {
        Journal repairs = new Journal(folder.resolve("repairs"));
        Map<String, Long> repaired = new HashMap<>();
        repairs.replay((result, offset) -> repaired.put(result.entity().id(), offset));
        AtomicLong position = new AtomicLong();
        List<Entity> failed = new ArrayList<>();
        Runnable retry = () -> {
            if (!failed.isEmpty()) {
                retry(enricher, List.copyOf(failed), wanted, repairs, sink);
                failed.clear();
            }
        };
        resumed = 0;
        journal.replay((first, offset) -> {
            position.incrementAndGet();
            if (!open.hasNext() || !open.next().equals(first.entity())) {
                throw refusal("entity " + position + " is no longer as it was ("
                        + first.entity().id() + ")");
            }
            checkUnits(first, enricher.schema());
            Enrichment result = Optional.ofNullable(repaired.get(first.entity().id()))
                    .filter(unused -> !first.failures().isEmpty())
                    .map(repairs::at)
                    .filter(repair -> repair.entity().equals(first.entity()))
                    .orElse(first);
            if (result.failures().isEmpty()) {
                retry.run();
                resumed++;
                sink.accept(result);
            } else if (failed.add(result.entity()) && failed.size() == RETRIED_TOGETHER) {
                retry.run();
            }
        });
        retry.run();
    }

    /** A store has no checksum, and a model follows it to another unit, so one output could come to mix two. */
    private void checkUnits(Enrichment earlier, Schema schema) {
        for (Fact fact : earlier.facts()) {
            Property property = fact.property();
            if (schema.find(property.id())
                    .filter(now -> now.unit().symbol().equals(property.unit().symbol()))
                    .isEmpty()) {
                throw refusal("the id or unit of '" + property + "' changed since it began");
            }
        }
    }

    private static void retry(
            Enricher enricher, List<Entity> failed, Wanted wanted, Journal repairs, Consumer<Enrichment> sink) {
        try (OutputStream out = repairs.append()) {
            enricher.enrichAll(failed, wanted, result -> {
                if (result.failures().isEmpty()) {
                    Journal.write(result, out);
                }
                sink.accept(result);
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** How many results came from earlier runs. */
    public long resumed() {
        return resumed;
    }

    /**
     * Writes the batch's output as {@link OutputFiles} does, and then {@linkplain #finish finishes}. The draft lies in
     * the batch's folder, so a kill leaves none behind; both must be on one file system.
     */
    public void write(Path file, OutputFiles.Content content) throws IOException {
        OutputFiles.write(file, folder.resolve("draft"), content);
        finish();
    }

    /** Makes the next run start afresh, as it should where this one learned during an outage. This run goes on. */
    public void preventResuming() throws IOException {
        Files.deleteIfExists(folder.resolve("inputs"));
    }

    /** Says that the results are safely elsewhere, so that {@link #close} deletes the folder. */
    public void finish() {
        isFinished = true;
    }

    /** The folder stays only if it holds results and the batch is unfinished. */
    @Override
    public void close() throws IOException {
        try (folder) {
            if (isFinished || journal.isEmpty()) {
                // First, so that a kill from here on leaves nothing that could be resumed in part.
                Files.deleteIfExists(folder.resolve("inputs"));
                folder.delete();
            }
        }
    }
}
