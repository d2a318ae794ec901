package dev.okele.extract.web;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.okele.core.page.Outage;
import dev.okele.core.page.Sites;
import dev.okele.core.page.VerticalSites;
import dev.okele.extract.search.Query;
import dev.okele.extract.search.Search;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Runs searches for entities until one budget is spent, in four stages: look-ups, first queries, follow-up queries, and
 * fetching the hits. Enriching has a runner for each entity, and learning one for all its examples. No thread waits
 * between the stages.
 */
record SearchRunner(List<Search> searches, Fetcher fetcher, PageDownloader downloader, BudgetTracker tracker) {
    /**
     * Starts the stages.
     *
     * @param searched those that queries are spent on; the others get only their look-ups
     * @param verticals gives the vertical sites once the first queries are answered
     */
    CompletableFuture<VerticalSites> start(
            List<EntitySearch> entitySearches, List<EntitySearch> searched, Supplier<VerticalSites> verticals) {
        Map<Boolean, List<Search>> isLookUp =
                searches.stream().collect(Collectors.partitioningBy(search -> search.scope() == Search.Scope.ENTITY));
        List<Search> engines = requireNonNull(isLookUp.get(false));
        for (EntitySearch.SearchRequest request : firstQueries(entitySearches, requireNonNull(isLookUp.get(true)))) {
            request.entitySearch().take(request, tracker.runOutsideBudget(task(request)), fetcher::isWanted);
        }
        return ask(firstQueries(searched, engines)).thenCompose(answered -> {
            VerticalSites sites = verticals.get();
            return ask(interleave(Lists.transform(searched, entitySearch -> entitySearch.followUps(engines, sites))))
                    .thenCompose(followedUp -> fetch(entitySearches))
                    .thenApply(fetched -> {
                        tracker.recordFailures();
                        return sites;
                    });
        });
    }

    /** The first of each list, then the second of each, so that a budget that runs out cuts all of them short alike. */
    static <T> List<T> interleave(List<List<T>> lists) {
        List<List<T>> rounds = new ArrayList<>();
        for (List<T> list : lists) {
            for (int i = 0; i < list.size(); i++) {
                if (i == rounds.size()) {
                    rounds.add(new ArrayList<>());
                }
                rounds.get(i).add(list.get(i));
            }
        }
        return rounds.stream().flatMap(List::stream).toList();
    }

    private static List<EntitySearch.SearchRequest> firstQueries(
            List<EntitySearch> entitySearches, List<Search> searches) {
        return entitySearches.stream()
                .flatMap(entitySearch -> searches.stream().flatMap(entitySearch::firstQuery))
                .toList();
    }

    private CompletableFuture<Void> ask(List<EntitySearch.SearchRequest> requests) {
        return tracker.query(requests.stream().map(this::task).toList()).thenAccept(results -> {
            for (int i = 0; i < requests.size(); i++) {
                requests.get(i).entitySearch().take(requests.get(i), results.get(i), fetcher::isWanted);
            }
        });
    }

    private BudgetTracker.Task<EntitySearch.SearchResponse> task(EntitySearch.SearchRequest request) {
        Search search = request.search();
        String service = search.address().map(URI::toString).orElse("source " + (searches.indexOf(search) + 1));
        return new BudgetTracker.Task<>(
                "the search for " + request.query().text() + " in " + service,
                search.address().map(Addresses::hostGroup).orElse(service),
                outage(request),
                meter -> new EntitySearch.SearchResponse(
                        search.find(request.query(), fetcher.client(meter)), meter.lastDate()));
    }

    /** The sites whose pages are missing if the query fails. */
    private static Outage outage(EntitySearch.SearchRequest request) {
        Search search = request.search();
        return request.query()
                .site()
                .or(() -> search.address()
                        .filter(service -> search.scope() == Search.Scope.SITE)
                        .map(service -> Sites.of(service.toString())))
                .map(site -> new Outage(Set.of(site), false))
                .orElse(Outage.ANY_SITE);
    }

    private CompletableFuture<Void> fetch(List<EntitySearch> entitySearches) {
        List<List<EntitySearch.FetchTarget>> targets =
                entitySearches.stream().map(EntitySearch::targets).toList();
        // The run that filled the cache may have followed only the first hits, so offline the others may be missing.
        List<URI> addresses = interleave(targets).stream()
                .filter(target -> target.rank() < Query.HITS || tracker.canRepeat(target.address()))
                .map(EntitySearch.FetchTarget::address)
                .distinct()
                .toList();
        return tracker.fetch(addresses.stream().map(downloader::task).toList()).thenAccept(results -> {
            Map<URI, BudgetTracker.Result<PageDownloader.Download>> byAddress = new HashMap<>();
            for (int i = 0; i < addresses.size(); i++) {
                byAddress.put(addresses.get(i), results.get(i));
            }
            for (int i = 0; i < entitySearches.size(); i++) {
                for (EntitySearch.FetchTarget target : targets.get(i)) {
                    entitySearches
                            .get(i)
                            .take(
                                    target,
                                    byAddress.getOrDefault(target.address(), BudgetTracker.Result.leftOut()),
                                    downloader);
                }
            }
        });
    }
}
