package dev.okele.cli;

import com.google.common.base.Splitter;
import dev.okele.core.InputException;
import dev.okele.extract.web.Budget;
import dev.okele.extract.web.Politeness;
import dev.okele.extract.web.WebPages;
import dev.okele.extract.web.WebPagesBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for fetching from live sources, and for their cache. */
final class FetchOptions {
    private static final String BUDGET = "QUERIES,PAGES,SECONDS";
    private static final double LONGEST_SECONDS = 1e9;

    @Option(
            names = "--contact",
            paramLabel = "EMAIL",
            order = 60,
            description = "Your email address or URL, sent in the User-Agent. A live source needs it.")
    private String contact = "";

    @Option(
            names = "--cache",
            paramLabel = "FOLDER",
            order = 61,
            description = "Where fetched pages and the answers of language models are kept (default: okele-cache).")
    private Path cache = Path.of("okele-cache");

    @Option(names = "--offline", order = 62, description = "Repeat the last run from the cache, whatever its age.")
    private boolean isOffline;

    @Option(
            names = "--max-age",
            paramLabel = "DAYS",
            order = 63,
            description = "Fetch again what is older (default: 30).")
    private double maxAgeDays = (double) WebPagesBuilder.DEFAULT_MAX_AGE.toDays();

    @Option(
            names = "--budget",
            paramLabel = BUDGET,
            order = 64,
            description = "The most to spend on one entity (default: 10,40,120).")
    private @Nullable String entityBudget;

    @Option(
            names = "--learning-budget",
            paramLabel = BUDGET,
            order = 65,
            description = "The most to spend on learning (default: 1000,3000,3600).")
    private @Nullable String learningBudget;

    @Option(
            names = "--delay",
            paramLabel = "SECONDS",
            order = 66,
            description = "The least time between two requests to one host (default: 0.5).")
    private double delay = Politeness.DEFAULT.interval().toMillis() / 1000.0;

    @Option(
            names = "--connections",
            paramLabel = "N",
            order = 67,
            description = "The most open requests to one host (default: 2).")
    private int connections = Politeness.DEFAULT.connections();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 68,
            description = "The longest that one request may take (default: 30).")
    private double timeout = Politeness.DEFAULT.timeout().toMillis() / 1000.0;

    @Option(
            names = "--allow-host",
            split = ",",
            paramLabel = "HOST",
            order = 69,
            description = "Hosts with private addresses that hits, links and redirects may lead to.")
    private List<String> allowed = new ArrayList<>();

    Path cache() {
        return cache;
    }

    boolean isOffline() {
        return isOffline;
    }

    WebPagesBuilder builder(RunOptions run) {
        if (connections < 1) {
            throw new InputException("--connections must be at least 1, not " + connections);
        }
        WebPagesBuilder builder = WebPages.builder(cache)
                .offline(isOffline)
                .maxAge(duration("--max-age", maxAgeDays, 0)
                        .multipliedBy(Duration.ofDays(1).toSeconds()))
                .entityBudget(entityBudget == null ? Budget.ENTITY : budget("--budget", entityBudget))
                .learningBudget(learningBudget == null ? Budget.LEARNING : budget("--learning-budget", learningBudget))
                .politeness(new Politeness(
                        duration("--delay", delay, 0), connections, duration("--timeout", timeout, 0.001)));
        allowed.forEach(builder::allowHost);
        if (isOffline) {
            return builder;
        }
        if (contact.isBlank()) {
            throw new InputException(
                    "a live source needs --contact, your email address or URL, so that sites can reach you");
        }
        return builder.contact(contact);
    }

    private static Budget budget(String option, String text) {
        if (!text.matches("( *\\d{1,9} *,){2} *\\d{1,9} *")) {
            throw new InputException(option + " must be three whole numbers, " + BUDGET + ", not '" + text + "'");
        }
        int[] parts = Splitter.on(',')
                .trimResults()
                .splitToStream(text)
                .mapToInt(Integer::parseInt)
                .toArray();
        return new Budget(parts[0], parts[1], Duration.ofSeconds(parts[2]));
    }

    static Duration duration(String option, double seconds, double least) {
        if (!(seconds >= least && seconds <= LONGEST_SECONDS)) {
            throw new InputException(option + " must be from " + least + " to a billion, not " + seconds);
        }
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
