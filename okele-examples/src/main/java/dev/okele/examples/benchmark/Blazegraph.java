package dev.okele.examples.benchmark;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.okele.graph.store.SparqlEndpoint;
import dev.okele.graph.store.TripleStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** An empty Blazegraph, the engine of Wikidata's query service, in a process of its own on loopback. */
final class Blazegraph implements AutoCloseable {
    private static final int POLLS = 1200;

    private final Process process;
    private final String address;

    /**
     * Starts it and waits until it answers.
     *
     * @param settings the folder {@code .ci/blazegraph}, in which Maven has been run
     * @param folder an empty one for its journal and its log
     */
    Blazegraph(Path settings, Path folder) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path home = settings.toAbsolutePath();
        Path log = folder.resolve("blazegraph.log");
        address = "http://127.0.0.1:" + port + "/sparql";
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx3g",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Dport=" + port,
                        "-Dstore=" + home.resolve("store.properties"),
                        "-cp",
                        Files.readString(home.resolve("target/classpath")).strip(),
                        "org.eclipse.jetty.xml.XmlConfiguration",
                        home.resolve("jetty.xml").toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        for (int poll = 0; !answers(); poll++) {
            if (poll == POLLS || !process.isAlive()) {
                close();
                throw new IOException("Blazegraph did not start: " + Files.readString(log));
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        }
    }

    TripleStore connect() {
        return SparqlEndpoint.builder(address)
                .retries(0)
                .timeout(Duration.ofHours(1))
                .build();
    }

    /** A connection whose queries the server ends after a second, as Wikidata's service does after sixty. */
    TripleStore connectWithTimeLimit() {
        return SparqlEndpoint.builder(address + "?timeout=1").retries(0).build();
    }

    void load(Path turtle) {
        try (TripleStore store = connect()) {
            store.update("LOAD <" + turtle.toUri() + ">");
        }
    }

    private boolean answers() {
        try (TripleStore store = connect()) {
            store.select("SELECT ?s { ?s ?p ?o } LIMIT 1");
            return true;
        } catch (UncheckedIOException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
