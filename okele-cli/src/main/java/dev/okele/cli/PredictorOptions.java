package dev.okele.cli;

import dev.okele.core.learn.PropertyPredictor;
import dev.okele.graph.gnn.Device;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that choose a property predictor and where it runs. */
final class PredictorOptions {
    @Option(
            names = "--predictor",
            paramLabel = "NAME",
            order = 40,
            completionCandidates = PredictorNames.class,
            description = "What finds the missing properties (default: gnn): ${COMPLETION-CANDIDATES}.")
    private String name = "gnn";

    @CommandLine.Mixin
    private DeviceOption device = new DeviceOption();

    PropertyPredictor predictor() {
        return PredictorNames.named(name, device());
    }

    Device device() {
        return device.device();
    }
}
