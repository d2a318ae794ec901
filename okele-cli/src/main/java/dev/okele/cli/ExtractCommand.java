package dev.okele.cli;

import dev.okele.core.RefusedException;
import dev.okele.core.enrich.ClaimTable;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.enrich.ExtractedClaims;
import dev.okele.core.kb.Entity;
import dev.okele.fusion.Majority;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "extract",
        sortOptions = false,
        description = "Writes the claims that pages make, before fusion, in the form that fuse reads.")
final class ExtractCommand implements Callable<Integer> {
    @Mixin
    private final EnrichOptions inputs = new EnrichOptions();

    @Mixin
    private final RunOptions run = new RunOptions();

    private final FaultSummary faults = new FaultSummary();
    private final FailureSummary failures = new FailureSummary();
    private int entities;
    private long claims;
    private int failed;
    private int outOfBudget;

    @Override
    public Integer call() throws IOException {
        run.format(List.of("tsv"));
        // No claim is fused here, so the cheapest truth model will do.
        return inputs.run(run, builder -> builder.truthModel(new Majority()), EnricherBuilder::learn, job -> {
            run.write(out -> {
                ClaimTable table = new ClaimTable(out);
                run.workers()
                        .forEach(
                                job.enricher().readAhead(job.entities(), job.wanted()),
                                entity -> extract(job, entity),
                                found -> {
                                    found.claims().forEach(table::write);
                                    claims += found.claims().size();
                                    faults.add(found.faults());
                                    failures.add(found.failures());
                                    failed += found.failures().isEmpty() ? 0 : 1;
                                    outOfBudget += found.isBudgetSpent() ? 1 : 0;
                                    entities++;
                                    if (run.writesToFile()) {
                                        job.progress()
                                                .update(
                                                        "Extracting",
                                                        entities,
                                                        job.entities().size());
                                    }
                                });
                table.flush();
            });
            job.progress().clear();
            faults.report(run.console());
            if (failed > 0) {
                run.console().say("Something failed for " + Console.count(failed, "entity") + ".");
            }
            int status = failures.add(job.enricher().learningFailures())
                    .add(job.session().pages())
                    .add(job.session().models())
                    .report(run.console());
            if (outOfBudget > 0) {
                run.console().say("The budget ran out for " + Console.count(outOfBudget, "entity") + ".");
            }
            run.summarise("Extracted " + Console.count(claims, "claim") + " for " + Console.count(entities, "entity")
                    + " from " + job.session().pageSummary());
            return status;
        });
    }

    /** One entity's failure does not stop the others. */
    private ExtractedClaims extract(EnrichOptions.Job job, Entity entity) {
        try {
            return job.enricher().extract(entity, job.wanted());
        } catch (RefusedException refused) {
            throw refused;
        } catch (RuntimeException | StackOverflowError failure) {
            run.console().say("Failed on " + entity.id() + ": " + failure);
            return new ExtractedClaims(List.of(), List.of(failure.toString()), false);
        }
    }
}
