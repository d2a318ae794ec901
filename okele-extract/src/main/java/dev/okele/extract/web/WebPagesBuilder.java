package dev.okele.extract.web;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import dev.okele.core.InputException;
import dev.okele.core.Secrets;
import dev.okele.core.Workers;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.page.PageSource;
import dev.okele.extract.search.Search;
import dev.okele.http.HttpTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sources and limits of {@link WebPages}. It needs a contact and at least one source. Not thread-safe. */
public final class WebPagesBuilder {
    public static final Duration DEFAULT_MAX_AGE = Duration.ofDays(30);
    public static final int DEFAULT_LARGEST_SITEMAP = 1000;

    private static final Pattern CONTACT = Pattern.compile("(?=.*(?:\\S@\\S|https?://\\S))[ -~&&[^()\\\\]]{1,200}");

    private final Path cache;
    private final List<Search> searches = new ArrayList<>();
    private final List<PageSource> saved = new ArrayList<>();
    private final List<URI> addresses = new ArrayList<>();
    private final List<URI> sitemaps = new ArrayList<>();
    private final Set<HostAndPort> allowed = new HashSet<>();
    private KnowledgeBase kb = MemoryKnowledgeBase.of(List.of());
    private String contact = "";
    private boolean followsLinks;
    private boolean isOffline;
    private Duration maxAge = DEFAULT_MAX_AGE;
    private int largestSitemap = DEFAULT_LARGEST_SITEMAP;
    private Budget entityBudget = Budget.ENTITY;
    private Budget learningBudget = Budget.LEARNING;
    private Politeness politeness = Politeness.DEFAULT;
    private Predicate<String> isWanted = url -> true;
    private Resolver resolver = InetAddress::getAllByName;
    private Workers workers = Workers.allProcessors();

    WebPagesBuilder(Path cache) {
        this.cache = cache;
    }

    /**
     * How a site's owner can reach whoever runs this. It goes into the User-Agent.
     *
     * @throws InputException if it is neither an email address nor a URL
     */
    public WebPagesBuilder contact(String emailOrUrl) {
        if (!CONTACT.matcher(emailOrUrl.strip()).matches()) {
            throw new InputException("the contact must be an email address or a URL, in ASCII and without brackets");
        }
        contact = emailOrUrl.strip();
        return this;
    }

    /** Gives the names of classes for queries, and the {@link #links}. Without one, names are made from the ids. */
    public WebPagesBuilder knowledgeBase(KnowledgeBase base) {
        kb = base;
        return this;
    }

    /** Adds a search. Where the budget of queries is short, the earlier ones come first. */
    public WebPagesBuilder search(Search search) {
        searches.add(search);
        search.address().ifPresent(this::allow);
        return this;
    }

    /**
     * Adds a page, which is fetched by {@link #open}, outside any budget.
     *
     * @throws InputException if the address is not an HTTP address
     */
    public WebPagesBuilder page(String url) {
        addresses.add(allow(configured(url)));
        return this;
    }

    /**
     * Adds the pages of a sitemap or sitemap index.
     *
     * @throws InputException if the address is not an HTTP address
     * @see #largestSitemap
     */
    public WebPagesBuilder sitemap(String url) {
        sitemaps.add(allow(configured(url)));
        return this;
    }

    /**
     * A sitemap of up to this many pages, 1,000 by default, is fetched whole by {@link #open}. Of a larger one, only the
     * pages whose addresses end in an entity's name are fetched.
     */
    public WebPagesBuilder largestSitemap(int pages) {
        checkArgument(pages >= 0, "largestSitemap must be 0 or more, not %s", pages);
        largestSitemap = pages;
        return this;
    }

    /** Follows the {@linkplain KnowledgeBase#links links} that the knowledge base holds for an entity. */
    public WebPagesBuilder links(boolean follow) {
        followsLinks = follow;
        return this;
    }

    /** Also proposes the pages of a saved crawl, which must stay open. */
    public WebPagesBuilder alongside(PageSource crawl) {
        saved.add(crawl);
        return this;
    }

    /** Fetches only the pages whose addresses pass, redirects included. All do by default. */
    public WebPagesBuilder onlyPages(Predicate<String> url) {
        isWanted = url;
        return this;
    }

    /**
     * Lets hits, links and redirects lead to a host that has a private address: {@code wiki.corp} on any port, or {@code
     * wiki.corp:8080}. The addresses of searches, pages and sitemaps that were added here need no more.
     *
     * @throws InputException if that is no host
     */
    public WebPagesBuilder allowHost(String host) {
        if (host.contains("/") || Addresses.parse("http://" + host.strip()).isEmpty()) {
            throw new InputException("'" + host + "' is no host; give one such as wiki.corp or 10.0.0.7:8080");
        }
        allowed.add(HostAndPort.fromString(Ascii.toLowerCase(host.strip())));
        return this;
    }

    /** Answers from the cache alone, whatever its age, and fails where the last run failed. It needs no contact. */
    public WebPagesBuilder offline(boolean offline) {
        isOffline = offline;
        return this;
    }

    /** How old a cached page or search may be before it is fetched again; 30 days by default. */
    public WebPagesBuilder maxAge(Duration age) {
        checkArgument(!age.isNegative(), "maxAge must be 0 or more, not %s", age);
        maxAge = age;
        return this;
    }

    /** {@link Budget#ENTITY} by default. */
    public WebPagesBuilder entityBudget(Budget budget) {
        entityBudget = budget;
        return this;
    }

    /** {@link Budget#LEARNING} by default. */
    public WebPagesBuilder learningBudget(Budget budget) {
        learningBudget = budget;
        return this;
    }

    /** {@link Politeness#DEFAULT} by default. */
    public WebPagesBuilder politeness(Politeness limits) {
        politeness = limits;
        return this;
    }

    public WebPagesBuilder resolver(Resolver names) {
        resolver = names;
        return this;
    }

    /** The threads that index listed pages, all processors by default. Fetching has threads of its own. */
    public WebPagesBuilder threads(int count) {
        workers = new Workers(count);
        return this;
    }

    /**
     * Opens the cache, and fetches the listed pages and sitemaps.
     *
     * @throws InputException if the contact or a source is missing, the cache cannot be used, or a sitemap is none
     */
    public WebPages open() {
        if (searches.isEmpty() && addresses.isEmpty() && sitemaps.isEmpty() && !followsLinks) {
            throw new InputException(
                    "the web needs a source: a search, a page, a sitemap or the knowledge base's links");
        }
        if (contact.isEmpty() && !isOffline) {
            throw new InputException("the web needs a contact, so that sites can reach whoever fetches from them");
        }
        WarcCache store = new WarcCache(cache, isOffline);
        HttpTransport transport = isOffline
                ? null
                : HttpTransport.direct(contact, politeness.timeout(), new AddressGuard(resolver, allowed));
        Fetcher fetcher = new Fetcher(store, transport, politeness, maxAge, isWanted);
        HostQueues queues = new HostQueues(politeness.connections());
        try {
            try {
                return new WebPages(
                        new WebPages.Plan(
                                Stream.concat(
                                                followsLinks ? Stream.of(new KnowledgeBaseLinks(kb)) : Stream.empty(),
                                                searches.stream())
                                        .toList(),
                                List.copyOf(saved),
                                kb,
                                entityBudget,
                                learningBudget),
                        new ListedPages.Lists(addresses, sitemaps, largestSitemap),
                        fetcher,
                        queues,
                        workers);
            } catch (IOException | RuntimeException failure) {
                WebPages.release(fetcher, queues);
                throw failure;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private URI allow(URI address) {
        AddressGuard.allowedBy(address).forEach(allowed::add);
        return address;
    }

    private static URI configured(String url) {
        return Addresses.parse(url)
                .orElseThrow(() -> new InputException(
                        "'" + Secrets.strip(url) + "' must be an http or https address, without a password"));
    }
}
