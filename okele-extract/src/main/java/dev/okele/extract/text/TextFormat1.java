package dev.okele.extract.text;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.store.Data;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the text extractor's part of a model of format 1. The records here are that format, and never change. */
final class TextFormat1 {
    /** What the first weights stood for. The rest are the columns' offsets. */
    private static final List<String> FEATURES = List.of(
            LogisticModel.PRIOR,
            BagCalibration.BIAS,
            BagCalibration.POSITIVE_SCORE,
            BagCalibration.BEHIND_RIVAL,
            BagCalibration.AHEAD_OF_RIVAL,
            BagCalibration.BEHIND_PROPERTY,
            BagCalibration.OVERLAPS_RIVAL);

    private record OldModel(
            List<String> examplesRead,
            List<String> properties,
            FeatureIndex rows,
            RelationModel relations,
            OldConfidence confidence,
            SeenPatterns precedents) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record OldConfidence(double[] weights) {}

    private TextFormat1() {}

    static TextModel.Stored read(Data saved) {
        OldModel old = saved.as(OldModel.class);
        double[] weights = old.confidence().weights();
        Map<String, Double> named = new HashMap<>();
        for (int i = 0; i < weights.length; i++) {
            named.put(i < FEATURES.size() ? FEATURES.get(i) : BagCalibration.offsetOf(i - FEATURES.size()), weights[i]);
        }
        return new TextModel.Stored(
                old.examplesRead(),
                old.properties(),
                old.rows(),
                old.relations(),
                new BagCalibration(LogisticModel.of(named)),
                old.precedents());
    }
}
