package dev.okele.extract.pages;

import com.google.common.collect.Sets;
import dev.okele.core.io.LockedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.util.Version;

/**
 * The files of a kept index, among any that a user has put in its folder. Lucene reads or deletes whatever has a name like
 * its own, such as {@code _notes.txt}, so it never lists this folder: an index is built elsewhere, and moved in.
 */
final class IndexFiles {
    /** Both are numbered in base 36, in which twelve digits fit a long. */
    private static final Pattern COMMIT = Pattern.compile("(?i)segments_([0-9a-z]{1,12})");

    private static final Pattern SEGMENT = Pattern.compile("(?i)_([0-9a-z]{1,12})[._].*");

    private final Directory folder;

    IndexFiles(Directory folder) {
        this.folder = folder;
    }

    /** The commits that can be read, the latest first. */
    List<SegmentInfos> commits() throws IOException {
        List<SegmentInfos> commits = new ArrayList<>();
        for (String name : folder.listAll()) {
            try {
                if (COMMIT.matcher(name).matches()) {
                    commits.add(SegmentInfos.readCommit(folder, name));
                }
            } catch (IOException | IllegalArgumentException noCommit) {
                // It is damaged, a user's file, or has just been replaced.
            }
        }
        commits.sort(Comparator.comparingLong(SegmentInfos::getGeneration).reversed());
        return commits;
    }

    DirectoryReader open(SegmentInfos commit) throws IOException {
        return DirectoryReader.open(new FilterDirectory(folder) {
            @Override
            public String[] listAll() {
                return new String[] {commit.getSegmentsFileName()};
            }
        });
    }

    /** Gives a draft an empty commit, from which a writer numbers its files past every name in this folder. */
    void reserveNames(Directory draft) throws IOException {
        SegmentInfos empty = new SegmentInfos(Version.LATEST.major);
        empty.counter = highest(SEGMENT) + 1;
        empty.setNextWriteGeneration(Math.max(0, highest(COMMIT)));
        empty.commit(draft);
    }

    private long highest(Pattern numbered) throws IOException {
        return Arrays.stream(folder.listAll())
                .map(numbered::matcher)
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1), Character.MAX_RADIX))
                .max()
                .orElse(-1);
    }

    /**
     * The files that an index wrote here. The first release recorded none, but its commit names them.
     *
     * @param stampKeys what the library's commits have in their user data
     */
    Set<String> own(LockedFolder lock, Set<String> stampKeys) throws IOException {
        Set<String> own = new HashSet<>(lock.recorded());
        for (SegmentInfos commit : commits()) {
            if (commit.getUserData().keySet().containsAll(stampKeys) && !own.contains(commit.getSegmentsFileName())) {
                own.addAll(commit.files(true));
                own.add(IndexWriter.WRITE_LOCK_NAME);
            }
        }
        own.retainAll(Set.of(folder.listAll()));
        return own;
    }

    /** Moves a commit's files in from {@code draft}, and deletes the {@code earlier} ones. */
    void replace(Set<String> earlier, SegmentInfos commit, Path draft, LockedFolder lock) throws IOException {
        Set<String> names = Set.copyOf(commit.files(true));
        lock.record(Sets.union(earlier, names));
        for (String name : commit.files(false)) {
            Files.move(draft.resolve(name), lock.resolve(name));
        }
        // The last move is the one that readers see, so a power cut must not let it overtake the others.
        folder.syncMetaData();
        Files.move(draft.resolve(commit.getSegmentsFileName()), lock.resolve(commit.getSegmentsFileName()));
        folder.syncMetaData();
        Set<String> left = new HashSet<>(names);
        for (String name : earlier) {
            try {
                Files.deleteIfExists(lock.resolve(name));
            } catch (IOException inUse) {
                // Windows keeps a file that a reader has open. The next build tries again.
                left.add(name);
            }
        }
        lock.record(left);
    }
}
