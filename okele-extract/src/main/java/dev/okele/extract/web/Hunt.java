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
 * Takes quests through their stages on one account: the look-ups, the opening queries, the follow-ups, and the pages. An
 * entity is a hunt of one quest, and learning is a hunt of many. No thread waits between the stages.
 */
record Hunt(List<Search> searches, Fetcher fetcher, Captures captures, Account account) {
    /**
     * Starts the hunt.
     *
     * @param searched those of the quests that queries are spent on; the others have only their look-ups
     * @param verticals gives the vertical sites once the opening queries are answered
     */
    CompletableFuture<VerticalSites> start(
            List<Quest> quests, List<Quest> searched, Supplier<VerticalSites> verticals) {
        Map<Boolean, List<Search>> isLookUp =
                searches.stream().collect(Collectors.partitioningBy(search -> search.scope() == Search.Scope.ENTITY));
        List<Search> engines = requireNonNull(isLookUp.get(false));
        for (Quest.Question question : openings(quests, requireNonNull(isLookUp.get(true)))) {
            question.quest().take(question, account.runFree(task(question)), fetcher::isWanted);
        }
        return ask(openings(searched, engines)).thenCompose(answered -> {
            VerticalSites sites = verticals.get();
            return ask(inTurn(Lists.transform(searched, quest -> quest.followUps(engines, sites))))
                    .thenCompose(followedUp -> fetch(quests))
                    .thenApply(fetched -> {
                        account.settle();
                        return sites;
                    });
        });
    }

    /** The first of each list, then the second of each, so that a budget that runs out cuts all of them short alike. */
    static <T> List<T> inTurn(List<List<T>> lists) {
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

    private static List<Quest.Question> openings(List<Quest> quests, List<Search> searches) {
        return quests.stream()
                .flatMap(quest -> searches.stream().flatMap(quest::opening))
                .toList();
    }

    private CompletableFuture<Void> ask(List<Quest.Question> questions) {
        return account.query(questions.stream().map(this::task).toList()).thenAccept(results -> {
            for (int i = 0; i < questions.size(); i++) {
                questions.get(i).quest().take(questions.get(i), results.get(i), fetcher::isWanted);
            }
        });
    }

    private Account.Task<Quest.Answer> task(Quest.Question question) {
        Search search = question.search();
        String service = search.address().map(URI::toString).orElse("source " + (searches.indexOf(search) + 1));
        return new Account.Task<>(
                "the search for " + question.query().text() + " in " + service,
                search.address().map(Addresses::operator).orElse(service),
                outage(question),
                meter -> new Quest.Answer(search.find(question.query(), fetcher.client(meter)), meter.lastDate()));
    }

    /** Whose pages a query could have found. */
    private static Outage outage(Quest.Question question) {
        Search search = question.search();
        return question.query()
                .site()
                .or(() -> search.address()
                        .filter(service -> search.scope() == Search.Scope.SITE)
                        .map(service -> Sites.of(service.toString())))
                .map(site -> new Outage(Set.of(site), false))
                .orElse(Outage.ANY_SITE);
    }

    private CompletableFuture<Void> fetch(List<Quest> quests) {
        List<List<Quest.Lead>> leads = quests.stream().map(Quest::leads).toList();
        // The run that filled the cache may have followed only the first leads, so offline the others need not be
        // there.
        List<URI> addresses = inTurn(leads).stream()
                .filter(lead -> lead.rank() < Query.HITS || account.canRepeat(lead.address()))
                .map(Quest.Lead::address)
                .distinct()
                .toList();
        return account.fetch(addresses.stream().map(captures::task).toList()).thenAccept(results -> {
            Map<URI, Account.Result<Captures.Capture>> byAddress = new HashMap<>();
            for (int i = 0; i < addresses.size(); i++) {
                byAddress.put(addresses.get(i), results.get(i));
            }
            for (int i = 0; i < quests.size(); i++) {
                for (Quest.Lead lead : leads.get(i)) {
                    quests.get(i)
                            .take(lead, byAddress.getOrDefault(lead.address(), Account.Result.leftOut()), captures);
                }
            }
        });
    }
}
