package dev.okele.extract.web;

import com.google.common.collect.AbstractIterator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Iterates over jobs in order, and starts each one up to {@link #JOBS} places before its turn. */
final class ReadAhead<T> extends AbstractIterator<T> {
    /** Enough to keep 20 hosts busy where 100 entities in a row share one. A started job holds no thread and no page. */
    static final int JOBS = 2048;

    private final Iterator<T> jobs;
    private final Consumer<T> start;
    private final Deque<T> started = new ArrayDeque<>();

    ReadAhead(Iterator<T> jobs, Consumer<T> start) {
        this.jobs = jobs;
        this.start = start;
    }

    @Override
    protected @Nullable T computeNext() {
        while (started.size() < JOBS && jobs.hasNext()) {
            T job = jobs.next();
            start.accept(job);
            started.add(job);
        }
        return started.isEmpty() ? endOfData() : started.remove();
    }
}
