package dev.okele.cli;

import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.learn.PropertyPredictor;
import dev.okele.graph.gnn.Device;
import dev.okele.graph.gnn.GnnPaper;
import dev.okele.graph.gnn.NeuralPredictor;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Stream;

/** The names of the property predictors, and the predictor for each. */
final class PredictorNames implements Iterable<String> {
    /** The registered predictors; the ablations of {@code gnn-paper} can be named too. */
    @Override
    public Iterator<String> iterator() {
        return Stream.concat(Component.registered(PropertyPredictor.class).stream(), ablations())
                .map(Component::name)
                .sorted()
                .iterator();
    }

    /**
     * The predictor of that name, set to run on the device.
     *
     * @throws InputException if there is none, or if it is to run on a GPU and cannot
     */
    static PropertyPredictor named(String name, Device device) {
        PropertyPredictor predictor = ablations()
                .filter(ablated -> ablated.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseGet(() -> Component.named(PropertyPredictor.class, name));
        if (device == Device.CUDA) {
            // Fails now, and not after the knowledge base has been read.
            device.usesGpu();
        }
        return predictor instanceof NeuralPredictor neural ? neural.on(device) : predictor;
    }

    private static Stream<PropertyPredictor> ablations() {
        return Arrays.stream(GnnPaper.Ablation.values()).map(new GnnPaper()::with);
    }
}
