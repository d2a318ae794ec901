package dev.okele.cli;

import dev.okele.core.InputException;
import dev.okele.core.enrich.FactWriter;
import dev.okele.curation.Decisions;
import dev.okele.curation.FactFormats;
import dev.okele.graph.rdf.SparqlUpdate;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        sortOptions = false,
        description =
                "Adds accepted facts to a named graph of a store (--to), or writes them in another format (--out).")
final class ApplyCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "The review page's decisions, or facts as .csv, .jsonl or .tsv. With a label column, only the true rows count.")
    private List<Path> files = List.of();

    @Option(
            names = "--to",
            paramLabel = "STORE",
            order = 1,
            description = "A SPARQL Update endpoint's URL, or a TDB2 folder.")
    private @Nullable String target;

    @Option(
            names = "--graph",
            paramLabel = "IRI",
            order = 2,
            description = "The named graph, for --to and .ru (default: " + SparqlUpdate.DEFAULT_GRAPH + ").")
    private String graph = SparqlUpdate.DEFAULT_GRAPH;

    @Option(
            names = "--kb",
            paramLabel = "KB",
            order = 3,
            description = "The knowledge base, for rows without details, such as those of a TSV file or typed by hand.")
    private @Nullable String kb;

    @Mixin
    private final StoreOptions store = new StoreOptions();

    @Mixin
    @SuppressWarnings("UnusedVariable") // StoreOptions finds it among the given options.
    private final StoreOptions.Contact contact = new StoreOptions.Contact();

    @Mixin
    private final RunOptions run = new RunOptions();

    private final WithheldFactsFile withheld = new WithheldFactsFile();

    @Override
    public Integer call() throws IOException {
        if ((target == null) != run.writesToFile()) {
            throw new InputException("give either --to STORE or --out FILE");
        }
        String format = run.format(FactFormats.EXTENSIONS);
        Decisions decisions = kb == null ? Decisions.read(files) : Decisions.read(files, store.open(kb, run));
        String accepted = Console.count(decisions.accepted().size(), "accepted fact");
        if (target == null) {
            run.write(out -> {
                FactWriter writer =
                        format.equals("ru") ? new SparqlUpdate(out, graph) : FactFormats.writer(format, out);
                decisions.writeAccepted(writer);
                withheld.takeFrom(writer);
            });
            withheld.report(run);
        } else {
            SparqlUpdate.apply(
                    decisions.accepted(),
                    StoreOptions.isEndpoint(target)
                            ? StoreOptions.endpoint(target, "OKELE_UPDATE", run).build()
                            : run.closedAtEnd(TripleStore.tdb2(Path.of(target))),
                    graph);
        }
        if (!decisions.rejected().isEmpty() || decisions.undecided() > 0) {
            run.console()
                    .say("Left out " + Console.count(decisions.rejected().size(), "rejected fact") + " and "
                            + Console.count(decisions.undecided(), "row") + " without a label.");
        }
        run.summarise(target == null ? "Converted " + accepted : "Applied " + accepted + " to the graph " + graph);
        return 0;
    }
}
