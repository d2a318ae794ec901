package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The judge of passages, against a server that answers rightly and two that lie. */
class LanguageModelJudgeTest {
    @TempDir
    Path folder;

    @AutoClose
    final ChatServer right = Mills.server(ChatServer.Manner.RIGHT);

    @Test
    void aSavedVerifierNeedsItsJudge() throws IOException {
        Mills mills = told(0);
        Path saved = folder.resolve("verifier");
        String first = verify(mills, right, "--save", saved).succeeded().out();
        assertEquals(first, verify(mills, right, "--model", saved).succeeded().out());
        assertTrue(verify(mills, null, "--model", saved).err().contains("needs the collector 'llm-judge'"));
    }

    @Test
    void theJudgeSettlesWhatAPassageOnlyMentions() throws IOException {
        Mills mills = told(0);
        assertEquals(List.of("unsupported", "unsupported"), verdicts(verify(mills, null)));
        Sample.Run run = verify(mills, right).succeeded();
        assertEquals(List.of("supported", "unsupported"), verdicts(run));
        assertTrue(run.out().contains("llm-judge") && run.out().contains("https://tales.example/29"), run.out());
        right.fault = data -> ChatServer.isControl(data) ? null : new ChatServer.Reply(400, "");
        MoreFiles.deleteRecursively(folder.resolve("cache"), RecursiveDeleteOption.ALLOW_INSECURE);
        Sample.Run failed = verify(mills, right);
        assertEquals(1, failed.status());
        assertEquals(List.of("failed", "failed"), verdicts(failed));
        assertEquals(List.of("budget-spent", "budget-spent"), verdicts(verify(mills, right, "--llm-budget", "0,0")));
    }

    @ParameterizedTest
    @CsvSource({"INVENTS, false", "MISQUOTES, false", "INVENTS, true"})
    void aLyingJudgeSupportsNothing(ChatServer.Manner manner, boolean knowsControls) throws IOException {
        try (ChatServer liar = Mills.server(manner)) {
            liar.knowsControls = knowsControls;
            assertEquals(
                    List.of("unsupported", "unsupported"),
                    verdicts(verify(told(0), liar).succeeded()));
        }
    }

    @Test
    void knownTriplesMeasureAJudgeThatKnowsTheControls() throws IOException {
        Mills mills = told(0);
        Path known = Files.write(
                folder.resolve("known.tsv"),
                Stream.concat(
                                Stream.of("subject\tpredicate\tobject\tlabel"),
                                IntStream.range(0, 20)
                                        .mapToObj(mill ->
                                                Mills.name(mill) + "\tbuilder\t" + Mills.painter(mill) + "\tfalse"))
                        .toList());
        try (ChatServer liar = Mills.server(ChatServer.Manner.MISQUOTES)) {
            liar.knowsControls = true;
            assertFalse(
                    verdicts(verify(mills, liar, "--known", known).succeeded()).contains("supported"));
            assertTrue(liar.requests.size() > 20);
        }
    }

    private Sample.Run verify(Mills mills, ChatServer server, Object... more) throws IOException {
        String start = "\n" + Mills.name(29) + "\tbuilder\t";
        Path triples = Files.writeString(
                folder.resolve("triples.tsv"),
                "subject\tpredicate\tobject" + start + Mills.builder(29) + start + Mills.painter(29));
        return Sample.okele(Streams.<Object>concat(
                        Stream.of("verify", triples, "--pages", mills.pages()),
                        mills.options(server).stream(),
                        Stream.of(more))
                .toArray());
    }

    private static List<String> verdicts(Sample.Run run) {
        return run.out()
                .lines()
                .skip(1)
                .map(row -> Splitter.on('\t').splitToList(row).get(4))
                .toList();
    }

    private Mills told(int examples) throws IOException {
        Mills mills = new Mills(folder, 30);
        mills.sheet(examples);
        mills.site("tales.example", Mills::story);
        return mills;
    }
}
