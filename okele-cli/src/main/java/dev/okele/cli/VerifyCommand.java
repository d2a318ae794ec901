package dev.okele.cli;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.Component;
import dev.okele.core.InputException;
import dev.okele.core.claim.Evidence;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.io.InputFiles;
import dev.okele.core.io.OutputFiles;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.table.TsvWriter;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.TripleFile;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import dev.okele.core.verify.Verifier;
import dev.okele.core.verify.VerifierBuilder;
import dev.okele.curation.Corrections;
import dev.okele.curation.References;
import dev.okele.curation.ReviewOptions;
import dev.okele.curation.ReviewPage;
import dev.okele.graph.rdf.QuickStatements;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        sortOptions = false,
        description =
                "Says which of the given triples are true, and why. Writes .tsv, a review page (.html), or references for existing statements (.qs).")
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
final class VerifyCommand implements Callable<Integer> {
    private static final int SOURCES_SHOWN = 10;

    @Parameters(paramLabel = "TRIPLES", description = "A table of subject, predicate and object.")
    private Path triples;

    @Mixin
    private final EvidenceOptions evidence = new EvidenceOptions();

    @Option(
            names = "--known",
            paramLabel = "FILE",
            order = 10,
            description = "Known triples: subject, predicate, object, and optionally label (true or false).")
    private @Nullable Path known;

    @Option(
            names = "--truth-model",
            paramLabel = "NAME",
            order = 11,
            description = "The model that fuses the evidence; in one pass if truths are known.")
    private @Nullable String truthModel;

    @Option(
            names = "--precision",
            paramLabel = "P",
            order = 12,
            description =
                    "Support triples at the threshold that reaches this precision on held-out known triples (default: a threshold of 0.5).")
    private @Nullable Double precision;

    @Option(
            names = "--corrections",
            paramLabel = "FILE",
            order = 13,
            description =
                    "Also write each contradicted triple's rival as a fact that apply reads: .tsv, .csv or .jsonl.")
    private @Nullable Path corrections;

    @Option(names = "--save", paramLabel = "FILE", order = 14, description = "Also save what was learned.")
    private @Nullable Path saved;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            order = 15,
            description = "A saved verifier, in place of learning from these triples.")
    private @Nullable Path model;

    @Option(
            names = "--explain",
            order = 16,
            description = "Write why each triple gets its verdict, as text (.txt) in place of the table.")
    private boolean explains;

    @Mixin
    private final RunOptions run = new RunOptions();

    private final WithheldFactsFile withheld = new WithheldFactsFile();

    @Override
    public Integer call() throws IOException {
        String format = run.format(explains ? List.of("txt") : List.of("tsv", "html", "qs"));
        if (format.equals("qs")) {
            if (!evidence.hasKnowledgeBase()) {
                throw new InputException("references are for existing statements, so .qs needs --kb");
            }
        }

        Optional<Double> wanted =
                Optional.ofNullable(precision).map(value -> RunOptions.probability("--precision", value));
        if (model != null && (known != null || evidence.hasKeywords() || format.equals("qs"))) {
            throw new InputException(
                    "a saved verifier has learned already, so --model goes with neither --known, --vertical nor .qs");
        }
        if (corrections != null && !Corrections.EXTENSIONS.contains(InputFiles.extension(corrections))) {
            throw new InputException("--corrections writes .tsv, .csv or .jsonl, not " + corrections.getFileName());
        }
        Optional<TruthModel> fusion =
                Optional.ofNullable(truthModel).map(name -> Component.named(TruthModel.class, name));
        TripleFile file = TripleFile.read(triples);
        List<Triple> given = file.triples();
        Map<Triple, Boolean> labels = known == null ? Map.of() : TripleFile.readLabelled(known);
        try (EvidenceOptions.Session session = evidence.open(run);
                ProgressBar progress = new ProgressBar(run.console())) {
            progress.update("Learning", 0, 1);
            VerifierBuilder builder = session.builder().vertical(given).known(labels);
            fusion.ifPresent(builder::truthModel);
            Verifier learned = model == null
                    ? (format.equals("qs") ? References.fromPagesAlone(builder) : builder).learn()
                    : load(builder, model, fusion);
            Verifier verifier = wanted.map(learned::withPrecision).orElse(learned);
            List<Verification> answers = Streams.zip(
                            verifier.verifyAll(given, progress).stream(),
                            file.asSpelt().stream(),
                            Verification::withTriple)
                    .toList();
            progress.clear();
            run.write(out -> {
                switch (explains ? "txt" : format) {
                    case "txt" -> explain(verifier, given, out);
                    case "html" ->
                        ReviewPage.write(
                                verifier,
                                answers,
                                ReviewOptions.DEFAULT.withDomains(
                                        session.pages().domains()),
                                out);
                    case "qs" -> writeReferences(References.of(answers, session.kb()), session.kb(), out);
                    default -> write(answers, out);
                }
            });
            withheld.report(run);
            if (corrections != null) {
                writeCorrections(Corrections.of(answers, session.kb()), corrections);
            }
            if (saved != null) {
                verifier.save(saved);
            }
            FaultSummary faults = new FaultSummary();
            answers.forEach(answer -> faults.add(answer.faults()));
            faults.report(run.console());
            FailureSummary failures = new FailureSummary();
            answers.forEach(answer -> failures.add(answer.failures()));
            int status = failures.add(verifier.learningFailures())
                    .add(session.pages())
                    .add(session.models())
                    .report(run.console());
            if (verifier.heldOutCurve().points().isEmpty()) {
                run.console().say("No known triple has evidence, so the probabilities are uncalibrated.");
            }
            run.summarise(summary(answers, verifier.threshold(), session.pages()));
            return status;
        }
    }

    private static Verifier load(VerifierBuilder builder, Path file, Optional<TruthModel> fusion) {
        Verifier loaded = builder.load(file);
        return fusion.map(loaded::withTruthModel).orElse(loaded);
    }

    private static void explain(Verifier verifier, List<Triple> triples, OutputStream out) throws IOException {
        for (Triple triple : triples) {
            out.write((verifier.explain(triple) + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    private void writeCorrections(List<Corrections.Correction> proposed, Path file) throws IOException {
        OutputFiles.write(file, out -> Corrections.write(proposed, InputFiles.extension(file), out));
        run.console().say("Proposed " + Console.count(proposed.size(), "correction") + " in " + file + ".");
    }

    private void writeReferences(List<Enrichment> references, KnowledgeBase kb, OutputStream out) throws IOException {
        FactWriter commands = new QuickStatements(out, kb);
        references.forEach(commands::write);
        commands.finish();
        run.console()
                .say("Found a reference for " + Console.count(references.size(), "supported statement")
                        + " of the knowledge base.");
        withheld.takeFrom(commands);
    }

    private static void write(List<Verification> answers, OutputStream out) throws IOException {
        TsvWriter table = new TsvWriter(
                out,
                "subject",
                "predicate",
                "object",
                "probability",
                "verdict",
                "sites",
                "rival",
                "system",
                "pattern",
                "stated",
                "sources",
                "rival_probability",
                "rival_passage",
                "rival_sources");
        for (Verification answer : answers) {
            Optional<Evidence> best = answer.evidence().stream().findFirst();
            table.row(
                    answer.triple().subject(),
                    answer.triple().predicate(),
                    answer.triple().object(),
                    TsvWriter.number(answer.probability()),
                    answer.verdict().label(),
                    Integer.toString(answer.sites().size()),
                    answer.rival().orElse(""),
                    best.map(Evidence::extractor).orElse(""),
                    best.map(Evidence::pattern).orElse(""),
                    best.map(Evidence::stated).orElse(""),
                    sources(answer.evidence()),
                    answer.contradiction()
                            .map(against -> TsvWriter.number(against.probability()))
                            .orElse(""),
                    answer.contradiction()
                            .map(Verification.Contradiction::passage)
                            .orElse(""),
                    answer.contradiction()
                            .map(against -> sources(against.evidence()))
                            .orElse(""));
        }
        table.flush();
    }

    private static String sources(List<Evidence> evidence) {
        return Evidence.sources(
                evidence.stream().map(Evidence::address).distinct().limit(SOURCES_SHOWN));
    }

    private static String summary(List<Verification> answers, double threshold, PageOptions.Pages pages) {
        Multiset<Verdict> verdicts = TreeMultiset.create(Lists.transform(answers, Verification::verdict));
        String counts = verdicts.elementSet().stream()
                .map(verdict -> String.format(Locale.ROOT, "%,d %s", verdicts.count(verdict), verdict.label()))
                .collect(Collectors.joining(", "));
        return "Checked " + Console.count(answers.size(), "triple") + " against " + pages.summary()
                + " at a threshold of " + TsvWriter.number(threshold) + " (" + counts + ")";
    }
}
