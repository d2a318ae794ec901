package dev.okele.examples.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.okele.Okele;
import dev.okele.core.Workers;
import dev.okele.core.enrich.Fact;
import dev.okele.core.enrich.Wanted;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times indexing, learning and enriching for 300 and for 3,000 entities of one name, each with one fact and one page. */
public final class NamesakeSpeed {
    private static final List<Integer> SIZES = List.of(300, 3000);
    private static final int POPULAR = 20;
    private static final int ROUNDS = 3;

    private NamesakeSpeed() {}

    public static void main(String[] arguments) throws IOException {
        Path scratch = Files.createTempDirectory("okele-benchmark-");
        try {
            System.out.println("entities\tright\twrong\tCPU seconds\ttimes the first");
            double first = 0;
            for (int size : SIZES) {
                Path pages = scratch.resolve("crawl-" + size);
                KnowledgeBase kb = write(size, Files.createDirectories(pages.resolve("register.example")));
                // The best of several rounds, so that the smaller job does not pay for the JVM's start.
                Run best = Collections.min(
                        Stream.generate(() -> run(kb, pages))
                                .limit(size == SIZES.get(0) ? 3 * ROUNDS : ROUNDS)
                                .toList(),
                        Comparator.comparingDouble(Run::seconds));
                first = first == 0 ? best.seconds() : first;
                System.out.printf(
                        Locale.ROOT,
                        "%d\t%d\t%d\t%.2f\t%.1f%n",
                        size,
                        best.right(),
                        best.wrong(),
                        best.seconds(),
                        best.seconds() / first);
            }
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private record Run(int right, int wrong, double seconds) {}

    private static Run run(KnowledgeBase kb, Path pages) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime();
        List<Fact> facts = new ArrayList<>();
        try (PageSource index = PageIndex.open(pages, new Workers(1))) {
            Okele.enricher(kb, index)
                    .threads(1)
                    .learn()
                    .enrichAll(kb.named("Newton Mill"), Wanted.PREDICTED, result -> facts.addAll(result.facts()));
        }
        int right = (int) facts.stream()
                .filter(fact ->
                        fact.value().lexical().equals(Integer.toString(wheel(Integer.parseInt(fact.subject())))))
                .count();
        return new Run(right, facts.size() - right, (clock.getCurrentThreadCpuTime() - start) / 1e9);
    }

    private static KnowledgeBase write(int size, Path site) throws IOException {
        List<Entity> mills = new ArrayList<>();
        for (int i = 0; i < POPULAR + size; i++) {
            String name = i < POPULAR ? "Mill of " + parish(i) : "Newton Mill";
            Entity.Builder mill =
                    Entity.builder(Integer.toString(i)).label(name).type("Mill").fact("parish", Value.text(parish(i)));
            mills.add((i < POPULAR ? mill.fact("wheel", Value.number(Integer.toString(wheel(i)))) : mill).build());
            Files.writeString(
                    site.resolve(i + ".html"),
                    "<title>%s</title><h1>%s</h1><table><tr><th>Parish<td>%s<tr><th>Wheel<td>%d</table>"
                            .formatted(name, name, parish(i), wheel(i)));
        }
        return MemoryKnowledgeBase.of(mills);
    }

    private static int wheel(int mill) {
        return 100 + 37 * mill % 800;
    }

    private static String parish(int mill) {
        return "Ash"
                + Integer.toString(mill)
                        .chars()
                        .mapToObj(digit -> "bdfglmnrst".charAt(digit - '0') + "e")
                        .collect(Collectors.joining());
    }
}
