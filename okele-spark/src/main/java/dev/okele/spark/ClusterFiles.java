package dev.okele.spark;

import dev.okele.core.InputException;
import dev.okele.core.enrich.SavedModel;
import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/** Files on any file system that the cluster's Hadoop settings reach. */
public final class ClusterFiles {
    private ClusterFiles() {}

    /** As {@link SavedModel#read(Path)}. */
    public static SavedModel readModel(SparkSession spark, String location) throws IOException {
        return new ClusterStorage(spark).withCopy(location, SavedModel::read);
    }

    /**
     * The location in full.
     *
     * @throws InputException if nothing is there
     */
    public static String existing(SparkSession spark, String location) {
        return new ClusterStorage(spark).existing(location);
    }

    /**
     * Lets a long job find out at its start that its result would have nowhere to go.
     *
     * @throws InputException if something is there
     */
    public static void checkWritable(SparkSession spark, String location) {
        new ClusterStorage(spark).refuseExisting(location);
    }

    /** Writes a new file, which appears whole or not at all. */
    public static void writeModel(SparkSession spark, SavedModel model, String location) throws IOException {
        new ClusterStorage(spark).write(location, model::writeTo);
    }
}
