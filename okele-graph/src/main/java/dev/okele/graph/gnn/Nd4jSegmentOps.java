package dev.okele.graph.gnn;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Moves rows between nodes and edges on ND4J, with nothing but {@code pullRows} and reductions. ND4J's own scatter and
 * segment operations are some 30 times slower.
 */
final class Nd4jSegmentOps {
    private static final int MAX_WIDTH = 128;

    private Nd4jSegmentOps() {}

    /** For each edge, its owner's row. */
    static INDArray ofOwners(Edges edges, INDArray rows) {
        return pull(rows, edges.ownerOfEachEdge());
    }

    /** For each edge, its target's row. */
    static INDArray ofTargets(Edges edges, INDArray rows) {
        return pull(rows, edges.target);
    }

    static INDArray sumByOwner(Edges edges, INDArray ofEdges) {
        return sum(inOrder(edges.start), ofEdges);
    }

    static INDArray sumByTarget(Edges edges, INDArray ofEdges) {
        return sum(Edges.selecting(edges.target, edges.targets).reversed(), ofEdges);
    }

    static INDArray maxByOwner(Edges edges, INDArray ofEdges) {
        return reduce(inOrder(edges.start), ofEdges, -Float.MAX_VALUE, blocks -> blocks.max(1));
    }

    private static INDArray sum(Edges groups, INDArray rows) {
        return reduce(groups, rows, 0, blocks -> blocks.sum(1));
    }

    /**
     * Reduces each group of rows to one. Groups are cut into padded blocks of equal width, and the blocks' results are
     * reduced again, so that one large group does not make every group as wide.
     */
    private static INDArray reduce(Edges groups, INDArray rows, float neutral, UnaryOperator<INDArray> ofBlocks) {
        int longest =
                IntStream.range(0, groups.owners()).map(groups::degree).max().orElse(0);
        int typical = 2 * groups.size() / groups.owners();
        int width = Math.max(2, Math.min(longest, Math.min(MAX_WIDTH, Math.max(4, typical))));
        int[] firstBlock = new int[groups.owners() + 1];
        for (int group = 0; group < groups.owners(); group++) {
            firstBlock[group + 1] = firstBlock[group] + Math.max(1, (groups.degree(group) + width - 1) / width);
        }
        int blocks = firstBlock[groups.owners()];
        int[] padded = new int[blocks * width];
        Arrays.fill(padded, groups.targets);
        for (int group = 0; group < groups.owners(); group++) {
            System.arraycopy(
                    groups.target, groups.start[group], padded, firstBlock[group] * width, groups.degree(group));
        }
        long columns = rows.size(1);
        INDArray padding = Nd4j.valueArrayOf(new long[] {1, columns}, neutral, DataType.FLOAT);
        INDArray reduced = ofBlocks.apply(
                        pull(Nd4j.concat(0, rows, padding), padded).reshape('c', blocks, width, columns))
                .reshape('c', blocks, columns);
        return blocks == groups.owners() ? reduced : reduce(inOrder(firstBlock), reduced, neutral, ofBlocks);
    }

    private static Edges inOrder(int[] start) {
        int rows = start[start.length - 1];
        return new Edges(start, IntStream.range(0, rows).toArray(), rows);
    }

    private static INDArray pull(INDArray rows, int[] which) {
        return Nd4j.pullRows(rows, 1, which, 'c');
    }
}
