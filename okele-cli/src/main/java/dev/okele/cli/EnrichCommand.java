package dev.okele.cli;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.Component;
import dev.okele.core.batch.ResumableBatch;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.Enrichment;
import dev.okele.core.enrich.FactWriter;
import dev.okele.core.enrich.Outcome;
import dev.okele.core.enrich.RunSummary;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.sheet.Spreadsheet;
import dev.okele.core.table.Workbooks;
import dev.okele.core.truth.TruthModel;
import dev.okele.curation.FactFormats;
import dev.okele.curation.ReviewOptions;
import dev.okele.curation.ReviewPage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "enrich",
        sortOptions = false,
        description =
                "Finds entities' missing facts on web pages. Writes .tsv, .ttl, .nt; with the evidence .csv, .xlsx, .jsonl, .nq, .trig,"
                        + " .ru (SPARQL Update) or .qs (QuickStatements); or a review page, .html. For a spreadsheet, .csv or .xlsx is the same table filled in.")
final class EnrichCommand implements Callable<Integer> {
    static final String UNCALIBRATED =
            "Too few examples have pages to measure the probabilities, so they rest on the prior weights.";
    private static final int ENTITIES_NAMED = 3;

    @Mixin
    private final EnrichOptions inputs = new EnrichOptions();

    @Option(names = "--truth-model", paramLabel = "NAME", order = 20, description = "The model that fuses the claims.")
    private @Nullable String truthModel;

    @Option(
            names = "--min-probability",
            paramLabel = "P",
            order = 21,
            description = "The probability that a fact needs (default: 0.5); 0 lists every candidate.")
    private @Nullable Double minProbability;

    @Mixin
    private final ResumeOptions resumeOptions = new ResumeOptions();

    @Mixin
    private final RunOptions run = new RunOptions();

    private final WithheldFactsFile withheld = new WithheldFactsFile();

    private final Multiset<Outcome> outcomes = TreeMultiset.create();
    private final ListMultimap<Outcome, String> firstNames = ArrayListMultimap.create();
    private final FaultSummary faults = new FaultSummary();
    private final FailureSummary failures = new FailureSummary();
    private long facts;
    private int incomplete;
    private String firstFailure = "";

    @Override
    public Integer call() throws IOException {
        String format = run.format(FactFormats.EXTENSIONS);

        Optional<Double> threshold =
                Optional.ofNullable(minProbability).map(given -> RunOptions.probability("--min-probability", given));
        Optional<TruthModel> model =
                Optional.ofNullable(truthModel).map(name -> Component.named(TruthModel.class, name));
        Consumer<EnricherBuilder> settings = builder -> {
            threshold.ifPresent(builder::minProbability);
            model.ifPresent(builder::truthModel);
        };
        try (ResumableBatch batch = resumeOptions.open(run)) {
            if (batch != null) {
                run.useScratch(batch.scratch());
            }
            return inputs.run(run, settings, batch == null ? EnricherBuilder::learn : batch::learn, job -> {
                RunSummary summary = new RunSummary(job.enricher(), job.wanted());
                if (batch == null) {
                    run.write(out -> enrich(job, summary, null, format, out));
                } else {
                    batch.write(run.file().orElseThrow(), out -> enrich(job, summary, batch, format, out));
                }
                job.progress().clear();
                withheld.report(run);
                if (batch != null && batch.resumed() > 0) {
                    run.console().say("Resumed after " + Console.count(batch.resumed(), "entity") + ".");
                }
                return summarise(job, summary);
            });
        }
    }

    private void enrich(
            EnrichOptions.Job job, RunSummary summary, @Nullable ResumableBatch batch, String format, OutputStream out)
            throws IOException {
        FactWriter writer = writer(job, format, out);
        Consumer<Enrichment> sink = result -> {
            writer.write(result);
            count(result);
            summary.accept(result);
            if (run.writesToFile()) {
                job.progress()
                        .update("Enriching", outcomes.size(), job.entities().size());
            }
        };
        if (batch == null) {
            job.enricher().enrichAll(job.entities(), job.wanted(), sink);
        } else {
            batch.enrichAll(job.enricher(), job.entities(), job.wanted(), sink);
        }
        writer.finish();
        withheld.takeFrom(writer);
    }

    private static FactWriter writer(EnrichOptions.Job job, String format, OutputStream out) throws IOException {
        if (format.equals("csv") && KnowledgeBaseView.base(job.kb()) instanceof Spreadsheet sheet) {
            return sheet.filler(out);
        }
        if (format.equals(Workbooks.EXTENSION) && KnowledgeBaseView.base(job.kb()) instanceof Spreadsheet sheet) {
            return sheet.workbookFiller(out);
        }
        ReviewOptions review = ReviewOptions.DEFAULT
                .withWanted(job.wanted())
                .withDomains(job.session().pages().domains());
        return format.equals("html") ? ReviewPage.of(job.enricher(), review, out) : FactFormats.writer(format, out);
    }

    private void count(Enrichment result) {
        facts += result.facts().size();
        faults.add(result.faults());
        failures.add(result.failures());
        if (!result.failures().isEmpty() && incomplete++ == 0) {
            firstFailure = result.failures().get(0);
        }
        if (outcomes.add(result.outcome(), 1) < ENTITIES_NAMED) {
            Entity entity = result.entity();
            firstNames.put(result.outcome(), entity.label().isBlank() ? entity.id() : entity.label());
        }
    }

    /** Gives the exit status. */
    private int summarise(EnrichOptions.Job job, RunSummary summary) {
        for (Outcome outcome : Sets.difference(outcomes.elementSet(), Set.of(Outcome.ENRICHED))) {
            int count = outcomes.count(outcome);
            run.console()
                    .say("No facts for " + Console.count(count, "entity") + ": " + outcome.description() + " ("
                            + String.join(", ", firstNames.get(outcome)) + (count > ENTITIES_NAMED ? ", ...)." : ")."));
        }
        faults.report(run.console());
        if (incomplete > 0) {
            run.console()
                    .say("Something failed for " + Console.count(incomplete, "entity") + ": " + firstFailure
                            + (incomplete > 1 ? "; ..." : ""));
            run.console().say("Any value that a missing page could have outvoted is held back.");
        }
        int status = failures.add(job.enricher().learningFailures())
                .add(job.session().pages())
                .add(job.session().models())
                .report(run.console());
        FindingsReport.say(summary.report(), run.console());
        FindingsReport.say(job.enricher().contradictedExamples(), run.console());
        if (!job.enricher().isCalibrated()) {
            run.console().say(UNCALIBRATED);
        }
        run.summarise("Found " + Console.count(facts, "fact") + " for " + outcomes.count(Outcome.ENRICHED) + " of "
                + Console.count(outcomes.size(), "entity") + " from "
                + job.session().pageSummary());
        return status;
    }
}
