package dev.okele.graph.gnn;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** The weights that a network's layers ask for, and how each is initialised. */
final class Weights {
    /** A weight's place in the list of all. */
    record Slot(int number) {}

    private record Shape(int rows, int columns) {}

    private final List<Function<Random, Matrix>> starts = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();

    Slot gaussian(int rows, int columns, double deviation) {
        return add(new Shape(rows, columns), random -> {
            Matrix matrix = new Matrix(rows, columns);
            for (float[] row : matrix.cells) {
                for (int j = 0; j < columns; j++) {
                    row[j] = (float) (deviation * random.nextGaussian());
                }
            }
            return matrix;
        });
    }

    Slot startingAt(Matrix values) {
        return add(new Shape(values.rows(), values.columns()), unused -> values.copy());
    }

    /** Fresh values for every slot. */
    List<Matrix> draw(long seed) {
        Random random = new Random(seed);
        return starts.stream().map(start -> start.apply(random)).toList();
    }

    static List<float[][]> toStored(List<Matrix> values) {
        return values.stream().map(matrix -> matrix.cells).toList();
    }

    /** Stored values, which must have the shapes of the slots. */
    List<Matrix> fromStored(List<float[][]> stored) {
        checkArgument(stored.size() == shapes.size(), "the weights do not fit the network");
        List<Matrix> values = new ArrayList<>();
        for (float[][] cells : stored) {
            Shape shape = shapes.get(values.size());
            checkArgument(
                    cells.length == shape.rows() && Arrays.stream(cells).allMatch(row -> row.length == shape.columns()),
                    "the weights do not fit the network");
            values.add(cells.length == 0 ? new Matrix(0, shape.columns()) : Matrix.of(cells));
        }
        return values;
    }

    private Slot add(Shape shape, Function<Random, Matrix> start) {
        shapes.add(shape);
        starts.add(start);
        return new Slot(starts.size() - 1);
    }
}
