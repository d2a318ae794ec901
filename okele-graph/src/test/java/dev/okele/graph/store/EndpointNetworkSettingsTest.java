package dev.okele.graph.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.okele.core.RefusedException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An endpoint is reached as the JVM's settings say. Every server and proxy here is on loopback. */
class EndpointNetworkSettingsTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Properties properties = (Properties) System.getProperties().clone();
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @AfterEach
    void restore() {
        System.setProperties(properties);
        Authenticator.setDefault(null);
        servers.forEach(server -> server.stop(0));
        threads.shutdownNow();
    }

    /** Starts a server that notes each request, and challenges one that lacks the header {@code required}. */
    private int serve(HttpServer server, String name, String required) {
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                String login = exchange.getRequestHeaders().getFirst(required);
                seen.add(name + " " + exchange.getRequestURI() + (required.isEmpty() ? "" : " " + login));
                boolean isProxy = required.startsWith("Proxy");
                exchange.getResponseHeaders()
                        .add(isProxy ? "Proxy-Authenticate" : "WWW-Authenticate", "Basic realm=\"" + name + "\"");
                exchange.sendResponseHeaders(required.isEmpty() || login != null ? 204 : isProxy ? 407 : 401, -1);
            }
        });
        server.start();
        servers.add(server);
        return server.getAddress().getPort();
    }

    private String endpoint(String required) throws IOException {
        return "http://127.0.0.1:" + serve(HttpServer.create(ANY_PORT, 0), "endpoint", required) + "/update";
    }

    private void useProxy(String required) throws IOException {
        System.setProperty("http.proxyHost", "127.0.0.1");
        System.setProperty("http.proxyPort", "" + serve(HttpServer.create(ANY_PORT, 0), "proxy", required));
        System.setProperty("http.nonProxyHosts", "");
    }

    private static void update(String address) {
        try (TripleStore store = SparqlEndpoint.builder(address).retries(0).build()) {
            store.update("INSERT DATA {}");
        }
    }

    private static void authenticate(Authenticator.RequestorType asker) {
        Authenticator.setDefault(new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == asker ? new PasswordAuthentication("a", new char[] {'b'}) : null;
            }
        });
    }

    @Test
    void anHttpProxyIsUsedUnlessTheHostIsExempt() throws IOException {
        String address = endpoint("");
        useProxy("");
        update(address);
        System.setProperty("http.nonProxyHosts", "127.*");
        update(address);
        assertEquals(List.of("proxy " + address, "endpoint /update"), seen);
    }

    @Test
    void aProxyGetsItsPasswordFromTheAuthenticator() throws IOException {
        String address = endpoint("");
        useProxy("Proxy-Authorization");
        authenticate(Authenticator.RequestorType.PROXY);
        update(address);
        assertEquals(List.of("proxy " + address + " null", "proxy " + address + " Basic YTpi"), seen);
    }

    @Test
    void anEndpointGetsItsOwnPasswordButNeverTheProxys() throws IOException {
        String address = endpoint("Authorization");
        authenticate(Authenticator.RequestorType.PROXY);
        assertThrows(RefusedException.class, () -> update(address));
        authenticate(Authenticator.RequestorType.SERVER);
        update(address);
        assertEquals(List.of("endpoint /update null", "endpoint /update null", "endpoint /update Basic YTpi"), seen);
    }

    @Test
    void aSocksProxyIsUsedUnlessTheHostIsExempt() throws IOException {
        String address = endpoint("");
        try (ServerSocket socks = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            Future<?> unused = threads.submit(() -> {
                while (true) {
                    relay(socks.accept());
                }
            });
            System.setProperty("socksProxyHost", "127.0.0.1");
            System.setProperty("socksProxyPort", "" + socks.getLocalPort());
            System.setProperty("socksNonProxyHosts", "");
            System.setProperty("http.nonProxyHosts", "");
            update(address);
            System.setProperty("http.nonProxyHosts", "127.*");
            update(address);
        }
        assertEquals(List.of("socks", "endpoint /update", "endpoint /update"), seen);
    }

    /** SOCKS 5 (RFC 1928) without authentication, to a port on loopback. */
    private void relay(Socket client) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        in.skipNBytes(1);
        in.skipNBytes(in.read());
        client.getOutputStream().write(new byte[] {5, 0});
        in.skipNBytes(8);
        Socket target = new Socket(Proxy.NO_PROXY);
        target.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), in.readUnsignedShort()));
        seen.add("socks");
        client.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
        for (List<Socket> ends : List.of(List.of(client, target), List.of(target, client))) {
            Future<?> unused = threads.submit(() -> {
                try (Socket to = ends.get(1)) {
                    return ends.get(0).getInputStream().transferTo(to.getOutputStream());
                }
            });
        }
    }

    @Test
    void theDefaultTlsContextGivesTheTrustAndTheClientCertificate(@TempDir Path folder) throws Exception {
        SSLContext own = selfSigned(folder.resolve("keys.p12"));
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(own) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = own.getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                connection.setSSLParameters(parameters);
            }
        });
        int port = serve(server, "endpoint", "");
        SSLContext usual = SSLContext.getDefault();
        SSLContext.setDefault(own);
        try {
            update("https://127.0.0.1:" + port + "/update");
            assertThrows(UncheckedIOException.class, () -> update("https://localhost:" + port + "/other-name"));
        } finally {
            SSLContext.setDefault(usual);
        }
        assertThrows(UncheckedIOException.class, () -> update("https://127.0.0.1:" + port + "/untrusted"));
        assertEquals(List.of("endpoint /update"), seen);
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        String password = "changeit";
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=endpoint",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        password,
                        "-keystore",
                        file.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, keytool.waitFor(), said);
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    @Test
    void unusualAddressesAreSentAsTheyAre() throws IOException {
        useProxy("");
        for (String address : List.of("http://triple_store.test:3030/ds", "http://127.0.0.1:9//ds/update?a=b%20c")) {
            seen.clear();
            update(address);
            assertEquals(List.of("proxy " + address), seen);
        }
    }
}
