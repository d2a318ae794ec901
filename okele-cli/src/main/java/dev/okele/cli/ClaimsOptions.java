package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.truth.ClaimsFile;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.Numbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of the commands that read a file of claims. */
final class ClaimsOptions {
    @Parameters(
            paramLabel = "CLAIMS",
            description = "A table of subject, predicate, object, source, and optionally confidence and voice.")
    private @Nullable Path claims;

    @Option(
            names = "--known",
            paramLabel = "FILE",
            description = "Known truths: subject, predicate, object, and optionally label (true or false).")
    private @Nullable Path known;

    @Option(
            names = "--single-valued",
            paramLabel = "PREDICATE",
            split = ",",
            description = "Predicates that have one true value for a subject (default: the model decides).")
    private List<String> single = new ArrayList<>();

    @Option(
            names = "--multi-valued",
            paramLabel = "PREDICATE",
            split = ",",
            description = "Predicates that may have several.")
    private List<String> multiple = new ArrayList<>();

    @Option(
            names = "--numbers",
            paramLabel = "KIND",
            description =
                    "How catd and crh take numbers: inferred, continuous, or categorical for codes (default: inferred).")
    private @Nullable Numbers numbers;

    /** These models, with the choice of numbers made for those that have one. */
    List<TruthModel> configured(List<TruthModel> models) {
        Numbers choice = numbers;
        if (choice == null) {
            return models;
        }
        if (models.stream().allMatch(model -> choice.applyTo(model).isEmpty())) {
            throw new InputException("--numbers needs --truth-model catd or crh");
        }
        return models.stream()
                .map(model -> choice.applyTo(model).map(TruthModel.class::cast).orElse(model))
                .toList();
    }

    Path claims() {
        return requireNonNull(claims);
    }

    @Nullable
    Path known() {
        return known;
    }

    ClaimsFile read() {
        for (String predicate : single) {
            if (multiple.contains(predicate)) {
                throw new InputException("'" + predicate + "' cannot be both single-valued and multi-valued");
            }
        }
        ClaimsFile file = ClaimsFile.read(claims());
        for (String predicate : Iterables.concat(single, multiple)) {
            if (!file.predicates().contains(predicate)) {
                throw new InputException(claims + ": no claim has the predicate '" + predicate + "'");
            }
            file.builder().cardinality(predicate, single.contains(predicate) ? Cardinality.ONE : Cardinality.MANY);
        }
        return known == null ? file : file.withKnown(known);
    }

    /** The names of the registered truth models, for the help text. */
    static final class ModelNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Component.registered(TruthModel.class).stream()
                    .map(TruthModel::name)
                    .iterator();
        }
    }
}
