package dev.okele.http;

import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.RouteInfo;
import org.apache.hc.client5.http.SchemePortResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.Credentials;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.io.HttpClientConnectionOperator;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.config.RegistryBuilder;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes HttpClient obey the JVM's settings as the JDK's own client does: its {@link ProxySelector}, its {@link
 * Authenticator} and its default TLS context. HttpClient's {@code useSystemProperties} alone covers only part of them.
 */
final class SystemNetworkSettings {
    private SystemNetworkSettings() {}

    static HttpClientBuilder client() {
        return HttpClients.custom()
                .useSystemProperties()
                // Without a selector of its own, it asks the default one for each request.
                .setRoutePlanner(new SystemDefaultRoutePlanner(null))
                .setDefaultCredentialsProvider(SystemNetworkSettings::credentials);
    }

    static PoolingHttpClientConnectionManagerBuilder connections() {
        return new ConnectionsWithChosenProxy()
                .useSystemProperties()
                .setDnsResolver(new LenientResolver())
                .setSocketConfigResolver(SystemNetworkSettings::socksProxy);
    }

    /** HttpClient's route planner passes over SOCKS proxies. */
    private static SocketConfig socksProxy(HttpRoute route) {
        ProxySelector selector = ProxySelector.getDefault();
        List<Proxy> proxies = selector == null || route.getProxyHost() != null
                ? List.of()
                : selector.select(URI.create(route.getTargetHost().toURI()));
        return proxies.isEmpty() || proxies.get(0).type() != Proxy.Type.SOCKS
                ? SocketConfig.DEFAULT
                : SocketConfig.custom()
                        .setSocksProxyAddress(proxies.get(0).address())
                        .build();
    }

    /** HttpClient's own provider would answer a server's challenge with the proxy's password. */
    private static @Nullable Credentials credentials(AuthScope scope, HttpContext context) {
        RouteInfo route = HttpClientContext.cast(context).getHttpRoute();
        HttpHost proxy = route.getProxyHost();
        boolean isProxy = proxy != null
                && proxy.getHostName().equalsIgnoreCase(scope.getHost())
                && proxy.getPort() == scope.getPort();
        PasswordAuthentication login = Authenticator.requestPasswordAuthentication(
                scope.getHost(),
                null,
                (isProxy ? proxy : route.getTargetHost()).getPort(),
                scope.getProtocol(),
                scope.getRealm(),
                scope.getSchemeName(),
                null,
                isProxy ? Authenticator.RequestorType.PROXY : Authenticator.RequestorType.SERVER);
        return login == null ? null : new UsernamePasswordCredentials(login.getUserName(), login.getPassword());
    }

    /** A plain {@code new Socket()} would choose a SOCKS proxy again, and ignore {@code http.nonProxyHosts}. */
    private static final class ConnectionsWithChosenProxy extends PoolingHttpClientConnectionManagerBuilder {
        @Override
        protected HttpClientConnectionOperator createConnectionOperator(
                SchemePortResolver ports, DnsResolver names, TlsSocketStrategy tls) {
            return new DefaultHttpClientConnectionOperator(
                    proxy -> new Socket(Objects.requireNonNullElse(proxy, Proxy.NO_PROXY)),
                    ports,
                    names,
                    RegistryBuilder.<TlsSocketStrategy>create()
                            .register(URIScheme.HTTPS.id, tls)
                            .build());
        }
    }

    /** Leaves a name that it cannot resolve to the socket, whose SOCKS proxy may know it. */
    private static final class LenientResolver extends SystemDefaultDnsResolver {
        @Override
        public List<InetSocketAddress> resolve(String host, int port) {
            return List.of(new InetSocketAddress(host, port));
        }
    }
}
