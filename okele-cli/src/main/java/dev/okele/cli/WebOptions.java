package dev.okele.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.okele.core.InputException;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.table.TableReader;
import dev.okele.extract.search.BraveSearch;
import dev.okele.extract.search.MediaWiki;
import dev.okele.extract.search.Searxng;
import dev.okele.extract.web.WebPages;
import dev.okele.extract.web.WebPagesBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The live sources of pages. Unless one is named, nothing touches the network. */
final class WebOptions {
    static final String SOURCES = "--wiki, --searxng, --brave, --urls, --sitemap or --links";

    /** A spreadsheet quotes a cell with a comma, and ends a row with the separators of its empty cells. */
    private static final Pattern CELL = Pattern.compile("^[\"<]?(.*?)[\">]?[,;]*$");

    private static final Set<String> HEADERS = Set.of("url", "urls", "address", "link", "page");

    @Option(
            names = "--wiki",
            paramLabel = "API",
            order = 50,
            description = "Search a MediaWiki site, given by its api.php. May be repeated.")
    private List<URI> wikis = new ArrayList<>();

    @Option(
            names = "--searxng",
            paramLabel = "URL",
            order = 51,
            description = "Search the web with this SearXNG instance.")
    private @Nullable URI searxng;

    @Option(
            names = "--brave",
            order = 52,
            description = "Search the web with Brave, whose key is in " + BraveSearch.KEY_VARIABLE + ".")
    private boolean brave;

    @Option(names = "--brave-url", paramLabel = "URL", order = 53, description = "Brave's address, if not its own.")
    private URI braveEndpoint = BraveSearch.ENDPOINT;

    @Option(names = "--urls", paramLabel = "FILE", order = 54, description = "Fetch these pages, one address a line.")
    private @Nullable Path urls;

    @Option(
            names = "--sitemap",
            paramLabel = "URL",
            order = 55,
            description = "Use the pages of a sitemap. May be repeated.")
    private List<String> sitemaps = new ArrayList<>();

    @Option(
            names = "--largest-sitemap",
            paramLabel = "PAGES",
            order = 56,
            description = "A larger sitemap is searched by address, not fetched whole (default: 1000).")
    private int largestSitemap = WebPagesBuilder.DEFAULT_LARGEST_SITEMAP;

    @Option(
            names = "--links",
            order = 57,
            description = "Fetch the pages that the knowledge base links each entity to.")
    private boolean links;

    @Mixin
    private final FetchOptions fetching = new FetchOptions();

    FetchOptions fetching() {
        return fetching;
    }

    /** The checked settings, if a live source was named. */
    Optional<WebPagesBuilder> builder(RunOptions run, KnowledgeBase kb) {
        if (wikis.isEmpty() && searxng == null && !brave && urls == null && sitemaps.isEmpty() && !links) {
            return Optional.empty();
        }
        if (largestSitemap < 0) {
            throw new InputException("--largest-sitemap must be 0 or more, not " + largestSitemap);
        }
        WebPagesBuilder builder = fetching.builder(run)
                .knowledgeBase(kb)
                .links(links)
                .largestSitemap(largestSitemap)
                .threads(run.workers().threads());
        wikis.forEach(api -> builder.search(new MediaWiki(api)));
        if (searxng != null) {
            builder.search(new Searxng(searxng));
        }
        if (brave) {
            String key = fetching.isOffline() ? "unused" : Strings.nullToEmpty(System.getenv(BraveSearch.KEY_VARIABLE));
            builder.search(new BraveSearch(braveEndpoint, key));
        }
        sitemaps.forEach(builder::sitemap);
        if (urls != null) {
            addPages(urls, builder);
        }
        return Optional.of(builder);
    }

    static String describe(WebPages web) {
        WebPages.Usage usage = web.usage();
        return Console.count(usage.pages(), "web page") + " (" + Console.count(usage.requests(), "request")
                + (usage.closedPages() == 0 ? "" : "; " + usage.closedPages() + " more closed to robots or unreadable")
                + (usage.learningFailures() == 0
                        ? ""
                        : "; " + Console.count(usage.learningFailures(), "failure") + " in learning")
                + (usage.isLearningBudgetSpent() ? "; the budget for learning ran out" : "") + ")";
    }

    private static void addPages(Path file, WebPagesBuilder builder) {
        AtomicInteger count = new AtomicInteger();
        TableReader.forEachLine(file, (text, line) -> {
            String cell = CELL.matcher(text).replaceFirst("$1");
            if (cell.isEmpty() || cell.startsWith("#") || HEADERS.contains(cell.toLowerCase(Locale.ROOT))) {
                return;
            }
            try {
                builder.page(cell);
                count.incrementAndGet();
            } catch (InputException notAddress) {
                throw InputException.at(file, line, requireNonNull(notAddress.getMessage()));
            }
        });
        if (count.get() == 0) {
            throw new InputException(file + ": lists no page; write one address a line");
        }
    }
}
