package dev.okele.cli;

import com.google.common.collect.Lists;
import dev.okele.core.enrich.EnricherBuilder;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        sortOptions = false,
        description = "Shows why an entity gets its values for a property, or none.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "ENTITY", description = "Its IRI or its name.")
    private String entity = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PROPERTY",
            description = "Its IRI or its label (default: each that the entity lacks).")
    private @Nullable String property;

    @Mixin
    private final EnrichOptions inputs = new EnrichOptions();

    @Mixin
    private final RunOptions run = new RunOptions();

    @Override
    public Integer call() throws IOException {
        run.format(List.of("txt"));
        return inputs.run(run, builder -> {}, EnricherBuilder::learn, job -> {
            Entity subject = EntityList.one(entity, job.kb());
            List<String> asked = property != null
                    ? List.of(property)
                    : Lists.transform(job.enricher().lacking(subject, job.wanted()), Property::id);
            run.write(out -> {
                for (String id : asked) {
                    out.write((job.enricher().explain(subject, id) + "\n").getBytes(StandardCharsets.UTF_8));
                }
            });
            if (asked.isEmpty()) {
                run.console().say("It lacks no property; name the one to explain.");
            }
            return new FailureSummary()
                    .add(job.enricher().learningFailures())
                    .add(job.session().pages())
                    .add(job.session().models())
                    .report(run.console());
        });
    }
}
