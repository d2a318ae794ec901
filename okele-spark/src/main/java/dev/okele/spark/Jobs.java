package dev.okele.spark;

import com.google.common.base.Throwables;
import dev.okele.core.InputException;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;

/** What every call on the driver shares: the context, errors, and the number of partitions. */
final class Jobs {
    private Jobs() {}

    /**
     * The session's context.
     *
     * @throws InputException if it is set to Kryo, which cannot send records
     */
    static JavaSparkContext context(SparkSession spark) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        String java = JavaSerializer.class.getName();
        if (!context.getConf().get("spark.serializer", java).equals(java)) {
            throw new InputException("spark.serializer must be Spark's default, " + java);
        }
        return context;
    }

    /** Runs an action. Bad input that an executor met comes out as the {@link InputException} that it is. */
    static <T> T run(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception failure) {
            for (Throwable cause : Throwables.getCausalChain(failure)) {
                Throwables.throwIfInstanceOf(cause, InputException.class);
            }
            Throwables.throwIfUnchecked(failure);
            throw new IllegalStateException(failure.getMessage(), failure);
        }
    }

    /** The partitions for files of this size: some for each core, and small enough for one task's memory. */
    static int partitions(JavaSparkContext context, long size, long sizePerPartition) {
        return Math.toIntExact(Math.max(context.defaultParallelism(), size / sizePerPartition));
    }
}
