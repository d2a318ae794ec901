package dev.okele.spark;

import java.io.IOException;
import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A value that each executor creates once for itself. Spark deserialises a broadcast once for all of an executor's tasks. */
final class PerExecutor<T> implements Serializable {
    @FunctionalInterface
    interface Factory<T> extends Serializable {
        T make() throws IOException;
    }

    private static final class Holder<T> implements Serializable {
        private final Factory<T> factory;
        private transient @Nullable T made;

        Holder(Factory<T> factory) {
            this.factory = factory;
        }

        synchronized T get() throws IOException {
            if (made == null) {
                made = factory.make();
            }
            return made;
        }
    }

    private final Broadcast<Holder<T>> holder;

    PerExecutor(JavaSparkContext context, Factory<T> factory) {
        holder = context.broadcast(new Holder<>(factory));
    }

    T get() throws IOException {
        return holder.value().get();
    }

    /** An executor that needs it after this makes it again. */
    void release() {
        holder.unpersist(false);
    }
}
