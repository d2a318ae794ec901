package dev.okele.examples.benchmark;

import static com.google.common.base.Preconditions.checkState;

import dev.okele.Okele;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Verdict;
import dev.okele.core.verify.Verification;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times the verification of ten times the objects of one subject, in several layouts. */
public final class VerifySpeed {
    private static final int FEW = 2000;
    private static final int ROUNDS = 3;

    /** How a page lists the objects. */
    private record Layout(String name, String before, String between, String after) {}

    private static final List<Layout> LAYOUTS = List.of(
            new Layout("table rows", "<table><tr><th>Stock<td>", "<tr><th>Stock<td>", "</table>"),
            new Layout("one field", "<dl><dt>Stock<dd>", ", ", "</dl>"),
            new Layout("one sentence", "<p>Hask has in stock ", ", ", "."),
            new Layout("a sentence each", "<p>Hask has in stock ", ". Hask has in stock ", "."));

    private VerifySpeed() {}

    public static void main(String[] arguments) {
        System.out.printf(Locale.ROOT, "layout\tCPU seconds for %d objects\tfor ten times as many\tratio%n", FEW);
        for (Layout layout : LAYOUTS) {
            // The larger job goes first, so that the smaller does not pay for the JVM's start.
            double many = bestSeconds(layout, 10 * FEW);
            double few = bestSeconds(layout, FEW);
            System.out.printf(Locale.ROOT, "%s\t%.2f\t%.2f\t%.1f%n", layout.name(), few, many, many / few);
        }
    }

    private static double bestSeconds(Layout layout, int count) {
        List<Triple> triples = IntStream.range(0, count)
                .mapToObj(i -> new Triple("Hask", "stock", "Lesser Moth X" + Integer.toString(i, 36)))
                .toList();
        String html = triples.stream()
                .map(Triple::object)
                .collect(Collectors.joining(layout.between(), "<h1>Hask</h1>" + layout.before(), layout.after()));
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        double best = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            long start = clock.getCurrentThreadCpuTime();
            List<Verification> answers = Okele.verifier(
                            PageSource.of(List.of(Page.of("https://moths.example/hask", html))))
                    .vertical(triples)
                    .threads(1)
                    .learn()
                    .verifyAll(triples);
            best = Math.min(best, (clock.getCurrentThreadCpuTime() - start) / 1e9);
            checkState(
                    answers.stream().allMatch(answer -> answer.verdict() == Verdict.SUPPORTED),
                    "%s: not all were supported",
                    layout.name());
        }
        return best;
    }
}
