package dev.okele.spark;

import org.apache.spark.Partitioner;

/** Partitions keys from 0 up into consecutive ranges of {@code keysEach}. */
final class KeyRangePartitioner extends Partitioner {
    private final int partitions;
    private final long keysEach;

    KeyRangePartitioner(int partitions, long keysEach) {
        this.partitions = partitions;
        this.keysEach = keysEach;
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        return (int) (((Number) key).longValue() / keysEach % partitions);
    }
}
