package dev.okele.cli;

import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** An extractor that fills the heap and keeps it full, on the thread that the property {@code hog} names. */
public final class Hog implements ValueExtractor {
    private static final List<long[]> HELD = new ArrayList<>(100_000);

    @Override
    public Model learn(Training training) {
        if (System.getProperty("hog").equals("own")) {
            new Thread(Hog::fill).start();
            new Semaphore(0).acquireUninterruptibly();
        }
        return request -> {
            fill();
            return List.of();
        };
    }

    private static synchronized void fill() {
        while (HELD.add(new long[1 << 11])) {
            Thread.onSpinWait();
        }
    }
}
