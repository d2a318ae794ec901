package dev.okele.graph.gnn;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adjacency lists in compressed sparse row form, from owner nodes to target nodes. Edges are numbered owner by owner,
 * and a number for each edge is a tensor of one row.
 */
final class Edges {
    /** An owner's edges run from {@code start[owner]} to before {@code start[owner + 1]}. */
    final int[] start;

    final int[] target;
    final int targets;

    Edges(int[] start, int[] target, int targets) {
        this.start = start;
        this.target = target;
        this.targets = targets;
    }

    /** An owner for each list, with an edge to each of its members. */
    static Edges of(List<int[]> lists, int targets) {
        int[] start = new int[lists.size() + 1];
        for (int owner = 0; owner < lists.size(); owner++) {
            start[owner + 1] = start[owner] + lists.get(owner).length;
        }
        int[] target = new int[start[lists.size()]];
        for (int owner = 0; owner < lists.size(); owner++) {
            System.arraycopy(lists.get(owner), 0, target, start[owner], lists.get(owner).length);
        }
        return new Edges(start, target, targets);
    }

    /** One edge for each owner. */
    static Edges selecting(int[] target, int targets) {
        return new Edges(IntStream.rangeClosed(0, target.length).toArray(), target, targets);
    }

    int owners() {
        return start.length - 1;
    }

    int size() {
        return target.length;
    }

    int degree(int owner) {
        return start[owner + 1] - start[owner];
    }

    int[] targetsOf(int owner) {
        return Arrays.copyOfRange(target, start[owner], start[owner + 1]);
    }

    int[] ownerOfEachEdge() {
        int[] owners = new int[size()];
        for (int owner = 0; owner < owners(); owner++) {
            Arrays.fill(owners, start[owner], start[owner + 1], owner);
        }
        return owners;
    }

    /** The edges of the given owners only. */
    Edges from(int[] owners) {
        return of(Arrays.stream(owners).mapToObj(this::targetsOf).toList(), targets);
    }

    /** The targets that have an edge, ascending. */
    int[] usedTargets() {
        BitSet used = new BitSet(targets);
        for (int node : target) {
            used.set(node);
        }
        return used.stream().toArray();
    }

    /** The same edges, with each target numbered by its place in {@code kept}. */
    Edges renumbered(int[] kept) {
        int[] place = new int[targets];
        for (int i = 0; i < kept.length; i++) {
            place[kept[i]] = i;
        }
        int[] renumbered = new int[size()];
        Arrays.setAll(renumbered, edge -> place[target[edge]]);
        return new Edges(start, renumbered, kept.length);
    }

    /** The transpose, in which each target owns edges to its owners. */
    Edges reversed() {
        int[] reversedStart = new int[targets + 1];
        for (int node : target) {
            reversedStart[node + 1]++;
        }
        for (int node = 0; node < targets; node++) {
            reversedStart[node + 1] += reversedStart[node];
        }
        int[] next = reversedStart.clone();
        int[] owners = new int[size()];
        for (int owner = 0; owner < owners(); owner++) {
            for (int edge = start[owner]; edge < start[owner + 1]; edge++) {
                owners[next[target[edge]]++] = owner;
            }
        }
        return new Edges(reversedStart, owners, owners());
    }

    /** A weight for each edge: its owner's degree to the power of {@code -exponent}, so 1 gives a mean. */
    Matrix weightsByDegree(double exponent) {
        float[] weights = new float[size()];
        for (int owner = 0; owner < owners(); owner++) {
            Arrays.fill(weights, start[owner], start[owner + 1], (float) Math.pow(degree(owner), -exponent));
        }
        return Matrix.of(weights);
    }

    /** Owners by targets, with 1 where there is an edge. */
    Matrix toMatrix() {
        Matrix matrix = new Matrix(owners(), targets);
        for (int owner = 0; owner < owners(); owner++) {
            for (int edge = start[owner]; edge < start[owner + 1]; edge++) {
                matrix.cells[owner][target[edge]] = 1;
            }
        }
        return matrix;
    }
}
