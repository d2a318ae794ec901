package dev.okele.graph.gnn;

import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every network on a small graph, with weights moved off their start so that no gradient is trivially zero. */
final class Networks {
    static final String ALL = "dev.okele.graph.gnn.Networks#all";

    record Case(String name, List<Matrix> weights, TrainingBatch batch) {
        @Override
        public String toString() {
            return name;
        }
    }

    private Networks() {}

    static Stream<Case> all() {
        PropertyMatrix matrix = PropertyMatrix.of(Albums.training(8));
        ValidationSplit examples = new ValidationSplit(matrix, 1);
        return Stream.of(
                inductive(matrix),
                pairs("gnn-paper", examples, new PaperNetwork(examples, Set.of())),
                pairs(
                        "gnn-paper, ablated",
                        examples,
                        new PaperNetwork(examples, Set.of(GnnPaper.Ablation.NO_ATTENTION, GnnPaper.Ablation.NO_TOP_K))),
                pairs("neumf", examples, new FilteringNetwork(examples.known, true, true)));
    }

    private static Case inductive(PropertyMatrix matrix) {
        TermDictionary dictionary = new TermDictionary(matrix.entities(), matrix.properties());
        List<EncodedEntity> encoded = Lists.transform(matrix.entities(), dictionary::encode);
        ReferenceEntities references = new ReferenceEntities(
                Lists.transform(matrix.entities(), Entity::id), dictionary, encoded, matrix.columns());
        InductiveNetwork network = new InductiveNetwork(references);
        TrainingBatch batch = new MaskedPropertyData(network, references, encoded, 1)
                .batches(0)
                .get(0)
                .get();
        return new Case("gnn", scrambled(network.weights, 0.15), batch);
    }

    private static Case pairs(String name, ValidationSplit examples, PairNetwork network) {
        TrainingBatch batch = new NegativeSamplingData(examples, network, 48, 1)
                .batches(0)
                .get(0)
                .get();
        return new Case(name, scrambled(network.weights(), 0.4), batch);
    }

    private static List<Matrix> scrambled(Weights shapes, double deviation) {
        Weights weights = new Weights();
        shapes.draw(0).forEach(shape -> weights.gaussian(shape.rows(), shape.columns(), deviation));
        return weights.draw(5);
    }
}
