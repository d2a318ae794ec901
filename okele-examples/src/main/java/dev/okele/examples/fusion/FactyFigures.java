package dev.okele.examples.fusion;

import dev.okele.core.Workers;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.Accu;
import dev.okele.fusion.Hybrid;
import dev.okele.fusion.Ltm;
import dev.okele.fusion.PrecRec;
import dev.okele.fusion.auto.Auto;
import dev.okele.fusion.evaluation.FusionScore;
import dev.okele.fusion.evaluation.SyntheticClaims;
import dev.okele.plot.LinePlot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Repeats Figures 4 and 5 of the FACTY paper on its synthetic data, with the default model added. The arguments are the
 * folder for the SVG files, and optionally the number of repetitions, which is 100 in the paper.
 */
public final class FactyFigures {
    private static final List<TruthModel> MODELS =
            List.of(new Accu(), new PrecRec(), new Ltm(), new Hybrid(), new Auto());
    private static final SyntheticClaims DEFAULTS = new SyntheticClaims();
    private static final List<Double> TRUTHS = List.of(1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0);
    private static final List<Double> RATES = List.of(0.2, 0.4, 0.6, 0.8, 1.0);

    private final int repetitions;

    private FactyFigures(int repetitions) {
        this.repetitions = repetitions;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments.length > 0 ? arguments[0] : "."));
        FactyFigures figures = new FactyFigures(arguments.length > 1 ? Integer.parseInt(arguments[1]) : 100);
        System.out.println(Files.writeString(folder.resolve("facty-figure-4.svg"), figures.byNumberOfTruths()));
        System.out.println(Files.writeString(folder.resolve("facty-figure-5.svg"), figures.bySourceQuality()));
    }

    private String byNumberOfTruths() {
        List<List<FusionScore>> runs = run(TRUTHS, truths -> DEFAULTS.withTruths(truths, 0));
        return LinePlot.sideBySide(List.of(
                plot("number of truths", TRUTHS, "precision", runs, FusionScore::precision),
                plot("number of truths", TRUTHS, "recall", runs, FusionScore::recall),
                plot("number of truths", TRUTHS, "F1", runs, FusionScore::f1)));
    }

    private String bySourceQuality() {
        return LinePlot.sideBySide(List.of(
                plot("cover", RATES, "F1", run(RATES, DEFAULTS::withCover), FusionScore::f1),
                plot("correct", RATES, "F1", run(RATES, DEFAULTS::withCorrect), FusionScore::f1),
                plot("extra", RATES, "F1", run(RATES, DEFAULTS::withExtra), FusionScore::f1)));
    }

    /** For each setting, the score of every model on every repetition. */
    private List<List<FusionScore>> run(List<Double> settings, DoubleFunction<SyntheticClaims> generator) {
        return Workers.allProcessors()
                .map(
                        settings,
                        setting -> IntStream.range(0, repetitions)
                                .mapToObj(seed -> generator.apply(setting).generate(seed))
                                .flatMap(sample -> MODELS.stream().map(model -> score(model, sample)))
                                .toList());
    }

    /** As in the paper, ACCU gives each item's best value, however improbable. */
    private static FusionScore score(TruthModel model, SyntheticClaims.Sample sample) {
        if (model instanceof Accu) {
            return FusionScore.of(new BestOnly(model), sample.claims(), sample.gold(), 1);
        }
        return FusionScore.of(model, sample.claims(), sample.gold(), 0.5);
    }

    private static LinePlot plot(
            String xLabel,
            List<Double> settings,
            String yLabel,
            List<List<FusionScore>> runs,
            ToDoubleFunction<FusionScore> measure) {
        Map<String, List<Double>> lines = new LinkedHashMap<>();
        for (TruthModel model : MODELS) {
            lines.put(
                    model.name(),
                    runs.stream().map(scores -> mean(scores, model, measure)).toList());
        }
        return new LinePlot(xLabel, settings, yLabel, lines);
    }

    private static double mean(List<FusionScore> scores, TruthModel model, ToDoubleFunction<FusionScore> measure) {
        return scores.stream()
                .filter(score -> score.model().equals(model.name()))
                .mapToDouble(measure)
                .average()
                .orElseThrow();
    }

    private record BestOnly(TruthModel ranking) implements TruthModel {
        @Override
        public String name() {
            return ranking.name();
        }

        @Override
        public Model learn(ClaimSet claims) {
            Model learned = ranking.learn(claims);
            return item -> {
                Candidate best = learned.judge(item).get(0).candidate();
                return item.score(candidate -> candidate.equals(best) ? 1 : 0);
            };
        }
    }
}
