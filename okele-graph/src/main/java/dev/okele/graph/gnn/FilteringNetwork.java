package dev.okele.graph.gnn;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The network of {@link NeuralFiltering}: the sum of the logits of one or two branches. */
final class FilteringNetwork implements PairNetwork {
    private static final int FACTORS = 8;
    private static final double START_DEVIATION = 0.01;

    private interface Branch {
        GradientTape.Node logits(GradientTape tape, int[] rows, int[] columns);
    }

    private final Weights weights = new Weights();
    private final List<Branch> branches = new ArrayList<>();

    FilteringNetwork(Edges known, boolean multiplies, boolean concatenates) {
        if (multiplies) {
            branches.add(factorisation(known));
        }
        if (concatenates) {
            branches.add(perceptron(known));
        }
    }

    @Override
    public Weights weights() {
        return weights;
    }

    @Override
    public Function<GradientTape, GradientTape.Node> logits(int[] rows, int[] columns) {
        return tape -> branches.stream()
                .map(branch -> branch.logits(tape, rows, columns))
                .reduce(tape::plus)
                .orElseThrow();
    }

    private Branch factorisation(Edges known) {
        Weights.Slot entities = weights.gaussian(known.owners(), FACTORS, START_DEVIATION);
        Weights.Slot properties = weights.gaussian(known.targets, FACTORS, START_DEVIATION);
        DenseLayer output = new DenseLayer(weights, FACTORS, 1, Initialisation.SCALED);
        return (tape, rows, columns) -> output.linear(
                tape, tape.times(tape.rows(tape.weight(entities), rows), tape.rows(tape.weight(properties), columns)));
    }

    /** A tower of 32, 16 and 8 units. Its first layer is in two halves, one for each embedding. */
    private Branch perceptron(Edges known) {
        int size = 2 * FACTORS;
        Weights.Slot entities = weights.gaussian(known.owners(), size, START_DEVIATION);
        Weights.Slot properties = weights.gaussian(known.targets, size, START_DEVIATION);
        DenseLayer entityHalf = new DenseLayer(weights, size, size, Initialisation.SCALED);
        DenseLayer propertyHalf = new DenseLayer(weights, size, size, Initialisation.SCALED);
        DenseLayer second = new DenseLayer(weights, size, FACTORS, Initialisation.SCALED);
        DenseLayer output = new DenseLayer(weights, FACTORS, 1, Initialisation.SCALED);
        return (tape, rows, columns) -> {
            GradientTape.Node first = tape.plus(
                    entityHalf.linear(tape, tape.rows(tape.weight(entities), rows)),
                    propertyHalf.linear(tape, tape.rows(tape.weight(properties), columns)));
            GradientTape.Node last = second.linear(tape, tape.activate(Activation.RELU, first));
            return output.linear(tape, tape.activate(Activation.RELU, last));
        };
    }
}
