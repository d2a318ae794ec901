package dev.okele.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.okele.core.InputException;
import dev.okele.llm.OpenAiServer;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;

/** What a run makes of a server that fails, of its budget, and of its key. */
class LanguageModelFaultsTest {
    private static final String KEY = "sk-zq81Xv/hushW0";

    @TempDir
    Path folder;

    @AutoClose
    final ChatServer server = Mills.server(ChatServer.Manner.RIGHT);

    private Mills mills;

    @BeforeEach
    void writeOneMill() throws IOException {
        mills = new Mills(folder, 1);
        mills.sheet(0);
        mills.site("tales.example", Mills::story);
    }

    static List<Arguments> faults() {
        return List.of(
                Arguments.of(ChatServer.completion("The height is 31 m.", "stop"), "not the JSON that was asked for"),
                Arguments.of(
                        ChatServer.completion("{\"answers\":[{\"property\":1}]}", "stop"),
                        "not the JSON that was asked for"),
                Arguments.of(ChatServer.completion("{\"answers\":[", "stop"), "not the JSON that was asked for"),
                Arguments.of(
                        ChatServer.answer("{'property':'height','passage':1,'quote':'11 m'}"),
                        "not the JSON that was asked for"),
                Arguments.of(
                        ChatServer.completion("<think>Perhaps {\"answers\":[]}", "stop"),
                        "not the JSON that was asked for"),
                Arguments.of(
                        ChatServer.completion("Not {\"answers\":[]} but {\"answers\":[]}", "stop"),
                        "not the JSON that was asked for"),
                Arguments.of(ChatServer.completion(null, "stop"), "not the JSON that was asked for"),
                Arguments.of(ChatServer.completion("{\"answers\":[]}", "length"), "was cut off"),
                Arguments.of(ChatServer.completion(null, "content_filter"), "refused to answer"),
                Arguments.of(
                        new ChatServer.Reply(
                                200, "{\"choices\":[{\"message\":{\"role\":\"assistant\",\"refusal\":\"No.\"}}]}"),
                        "refused to answer"),
                Arguments.of(new ChatServer.Reply(200, "<html>"), "no answer that can be read"),
                Arguments.of(new ChatServer.Reply(200, "{\"choices\":[]}"), "no answer that can be read"),
                Arguments.of(
                        new ChatServer.Reply(404, "{\"error\":{\"message\":\"no such model\"}}"),
                        "HTTP 404, no such model"),
                Arguments.of(
                        new ChatServer.Reply(429, "", List.of("Retry-After", "3600")), "a pause of more than 60 s"));
    }

    @ParameterizedTest(name = "{1} [{index}]")
    @MethodSource("faults")
    void aFaultIsAFailureAndIsNotCached(ChatServer.Reply reply, String cause) {
        server.fault = data -> ChatServer.isControl(data) ? null : reply;
        assertFailed(mills.run("enrich", server), cause);
        server.fault = data -> null;
        assertEquals(2, Mills.facts(mills.run("enrich", server).succeeded()).size());
    }

    @Test
    void aBusyServerIsTriedAgain() {
        AtomicInteger calls = new AtomicInteger();
        server.fault = data -> switch (calls.incrementAndGet()) {
            case 1 -> new ChatServer.Reply(429, "", List.of("Retry-After", "0"));
            case 3 -> new ChatServer.Reply(503, "");
            default -> null;
        };
        assertEquals(2, Mills.facts(mills.run("enrich", server).succeeded()).size());
    }

    @Test
    void aServerThatStaysBusyIsAFailure() {
        server.fault = data -> new ChatServer.Reply(429, "");
        assertFailed(mills.run("enrich", server), "HTTP 429, on each of 3 attempts");
        assertEquals(3, server.requests.size());
    }

    @Test
    void aSlowAnswerIsAFailure() {
        CountDownLatch over = new CountDownLatch(1);
        server.fault = data -> {
            Uninterruptibles.awaitUninterruptibly(over);
            return null;
        };
        Sample.Run run = mills.run("enrich", server, "--llm-timeout", 0.2);
        over.countDown();
        assertFailed(run, "no whole answer within 0.2 s");
    }

    @Test
    void aRedirectIsNotFollowed() {
        try (WebSite other = new WebSite(uri -> "")) {
            server.fault =
                    data -> new ChatServer.Reply(307, "", List.of("Location", other.url("/v1/chat/completions")));
            assertFailed(mills.run("enrich", server), "a redirect, which is not followed");
            assertEquals(0, other.requests.get());
        }
    }

    @Test
    void aModelThatKeepsFailingIsLeftAlone() throws IOException {
        mills = new Mills(folder, 40);
        mills.sheet(0);
        mills.site("tales.example", Mills::story);
        server.fault = data -> ChatServer.isControl(data) ? null : ChatServer.completion("?", "stop");
        assertFailed(mills.run("enrich", server, "--threads", 1), "its last 10 calls failed");
        assertEquals(12, server.requests.size());
    }

    @Test
    void aSiteThatCouldNotBeTaughtStaysAFailureInTheSavedModel() throws IOException {
        mills.labelledSite();
        server.fault = data -> data.has("fields") ? new ChatServer.Reply(400, "") : null;
        Path model = folder.resolve("mills.model");
        assertEquals(1, mills.run("learn", server, "--out", model).status());
        assertFailed(
                Sample.okele("enrich", "--kb", folder.resolve("mills.csv"), "--pages", mills.pages(), "--model", model),
                "molnu.example: the language model failed on its fields");
    }

    @Test
    void offlineAnAnswerThatIsNotCachedIsAFailure() {
        assertTrue(mills.run("enrich", server, "--offline").err().contains("no such cache"));
        mills.run("enrich", server, "--llm-budget", "2,100000").succeeded();
        assertFailed(mills.run("enrich", server, "--offline"), "not in the cache, and the run is offline");
        assertEquals(2, server.requests.size());
    }

    @ParameterizedTest
    @CsvSource({"'2,100000', 2", "'100,1000', 0"})
    void theBudgetHoldsAndIsNamedAsTheCause(String budget, int calls) {
        Sample.Run run = mills.run("enrich", server, "--llm-budget", budget).succeeded();
        assertEquals(calls, server.requests.size());
        assertTrue(
                run.err().contains("No facts for 1 entity: its budget")
                        && run.err().contains("raise --llm-budget"),
                run.err());
    }

    @Test
    void aRefusedKeyStopsTheRun() {
        server.fault = data -> new ChatServer.Reply(401, "");
        Sample.Run run = mills.run("enrich", server);
        assertEquals(2, run.status());
        assertTrue(run.err().contains("has refused a request without a key (HTTP 401)"), run.err());
        assertFalse(run.err().contains("/v1"), "a gateway may have its key in the path");
        assertEquals(1, server.requests.size());
    }

    @Test
    void anAddressMayNotHoldTheKey() {
        OpenAiServer keyed = OpenAiServer.at(URI.create(server.url() + "/" + KEY));
        assertFalse(assertThrows(InputException.class, () -> keyed.withKey(KEY))
                .getMessage()
                .contains(KEY));
    }

    @Test
    void theKeyIsInNoLogCacheOrModelEvenIfTheServerRepeatsIt() throws IOException, InterruptedException {
        mills.labelledSite();
        server.fault = data -> ChatServer.isControl(data) || data.has("fields")
                ? null
                : data.toString().contains("looks down")
                        ? ChatServer.answer("{'property':1,'passage':1,'quote':'" + KEY + "'}")
                        : new ChatServer.Reply(400, "{\"error\":{\"message\":\"not with " + KEY + "\"}}");
        Path model = folder.resolve("mills.model");
        Path log = folder.resolve("log");
        ProcessBuilder command = new ProcessBuilder(Streams.<Object>concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java"),
                                        "-XX:TieredStopAtLevel=1",
                                        "-Dai.djl.offline=true",
                                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        Main.class.getName(),
                                        "learn",
                                        "--kb",
                                        folder.resolve("mills.csv"),
                                        "--pages",
                                        mills.pages(),
                                        "--out",
                                        model),
                                mills.options(server).stream())
                        .map(String::valueOf)
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().put("OKELE_LLM_KEY", KEY);
        assertEquals(1, command.start().waitFor());
        assertEquals(Set.of("Bearer " + KEY), Set.copyOf(server.keys));
        assertTrue(Files.readString(log).contains("HTTP 400, not with [key]"));
        List<byte[]> written = Lists.newArrayList(Files.readAllBytes(log), Files.readAllBytes(model));
        try (WarcReader cache =
                new WarcReader(MoreFiles.listFiles(folder.resolve("cache/llm")).get(0))) {
            for (WarcRecord record : cache) {
                written.add(new GZIPInputStream(record.body().stream()).readAllBytes());
            }
        }
        List<String> texts = Lists.transform(written, bytes -> new String(bytes, StandardCharsets.ISO_8859_1));
        assertTrue(texts.stream().anyMatch(text -> text.contains("\"quote\":\"[key]\"")));
        assertFalse(texts.stream().anyMatch(text -> text.contains("hushW0")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --llm=SERVER                                      | name the model too
            --llm-model=m                                     | --llm-model needs --llm
            --embedding-model=m                               | --embedding-model needs --llm
            --llm=SERVER --llm-model=m --embedding-url=SERVER | --embedding-url needs --embedding-model
            --llm=SERVER?key=abc --llm-model=m                | hold no password or query
            --llm=SERVER --llm-model=m --llm-budget=5         | must be two whole numbers
            --llm=SERVER --llm-model=m --llm-timeout=0        | --llm-timeout must be from
            --extractors=llm-reader                           | needs --llm and --llm-model
            """)
    void badOptionsAreNamed(String options, String message) {
        Sample.Run run = mills.run(
                "enrich",
                null,
                Splitter.on(' ')
                        .splitToList(options.replace("SERVER", server.url()))
                        .toArray());
        assertEquals(2, run.status());
        assertTrue(run.err().contains(message), run.err());
    }

    private static void assertFailed(Sample.Run run, String cause) {
        assertEquals(1, run.status(), run.err());
        assertTrue(run.err().contains(cause) && run.err().contains("a component failed"), run.err());
    }
}
