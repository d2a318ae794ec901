package dev.okele.llm;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.okele.core.InputException;
import dev.okele.core.claim.Evidence;
import dev.okele.core.learn.Supplement;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.store.Data;
import dev.okele.core.value.Names;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Has a model say whether a passage states a triple, where the other collectors found the object there but not its role. Known
 * triples measure its findings as they do any source's.
 */
record PassageJudge(Chat chat) implements EvidenceCollector {
    private static final String PATTERN = "judged by a language model";

    /** A finding with this prior states its triple, and one with less only mentions the object. */
    private static final double STATEMENT = 0.5;

    private static final int SITES_PER_SUBJECT = 2;
    private static final int PASSAGES_PER_TRIPLE = 3;
    private static final int MOST_PASSAGES = 24;
    private static final int LONGEST_TITLE = 120;

    /** An object that no passage has. A model that affirms it would affirm anything, as a page may have told it to. */
    private static final String DECOY = "Orvane Tessaly";

    @Override
    public String name() {
        return "llm-judge";
    }

    @Override
    public Model learn(Vertical vertical) {
        Vertical names = vertical.withoutPages();
        return new Model() {
            @Override
            public List<Finding> collect(Question question) {
                return List.of();
            }

            @Override
            public Supplement<Finding> supplement(Question question, List<Finding> found) {
                return judge(question, found, names);
            }
        };
    }

    @Override
    public Optional<Data> save(Model model) {
        return Optional.of(Data.of(String.class, chat.name()));
    }

    /** How far its findings are trusted was learned from one model's. */
    @Override
    public Model load(Data saved, Vertical vertical) {
        if (!saved.as(String.class).equals(chat.name())) {
            throw new InputException(
                    "was learned with the language model " + saved.as(String.class) + ", not " + chat.name());
        }
        return learn(vertical);
    }

    private Supplement<Finding> judge(Question question, List<Finding> found, Vertical vertical) {
        Map<String, Page> pages = new HashMap<>();
        question.pages().forEach(page -> pages.putIfAbsent(page.url(), page));
        List<Finding> open = unsettled(question, found).stream()
                .filter(finding -> pages.containsKey(finding.evidence().url()))
                .toList();
        List<Finding> judged = new ArrayList<>();
        try {
            for (List<Finding> ofSite : Multimaps.asMap(Multimaps.index(open, Finding::voice)).values().stream()
                    .sorted(Comparator.comparingInt(some -> -some.size()))
                    .limit(SITES_PER_SUBJECT)
                    .toList()) {
                ControlScore controls = Controls.SHIPPED.ofJudge(chat);
                if (controls.isPassed()) {
                    affirmed(question, fewOf(ofSite), pages, vertical)
                            .forEach(finding -> judged.add(asJudged(finding, controls.reliability(), question)));
                }
            }
            return Supplement.of(judged);
        } catch (NoAnswerException failure) {
            return failure.<Finding>asSupplement().withItems(judged);
        }
    }

    /** The mentions of the given triples that nothing states, and that no field with all of the predicate's values rules out. */
    private static List<Finding> unsettled(Question question, List<Finding> found) {
        List<Finding> statements =
                found.stream().filter(finding -> finding.prior() >= STATEMENT).toList();
        Set<Triple> stated = statements.stream().map(Finding::triple).collect(Collectors.toSet());
        Set<String> closed = statements.stream()
                .filter(finding -> finding.coverage() == Finding.Coverage.ONLY_VALUE
                        || finding.coverage() == Finding.Coverage.WHOLE_LIST)
                .map(finding -> finding.triple().predicate())
                .collect(Collectors.toSet());
        return found.stream()
                .filter(finding -> question.given().contains(finding.triple())
                        && !stated.contains(finding.triple())
                        && !closed.contains(finding.triple().predicate()))
                .filter(finding -> !Names.key(passage(finding))
                                .equals(Names.key(finding.triple().object()))
                        && !Chat.addressesModel(passage(finding)))
                .sorted(Comparator.comparingDouble(Finding::prior).reversed())
                .toList();
    }

    private static List<Finding> fewOf(List<Finding> findings) {
        SetMultimap<Triple, String> taken = HashMultimap.create();
        List<Finding> few = new ArrayList<>();
        for (Finding finding : findings) {
            if (few.size() < MOST_PASSAGES
                    && taken.get(finding.triple()).size() < PASSAGES_PER_TRIPLE
                    && taken.put(finding.triple(), passage(finding))) {
                few.add(finding);
            }
        }
        // In an order that the folds' priors do not change, so that they share one answer.
        few.sort(Comparator.comparing((Finding finding) -> finding.triple().toString())
                .thenComparing(PassageJudge::passage));
        return few;
    }

    private List<Finding> affirmed(
            Question question, List<Finding> findings, Map<String, Page> pages, Vertical vertical)
            throws NoAnswerException {
        List<StatementQuestion.Statement> statements = new ArrayList<>();
        for (Finding finding : findings) {
            String title = requireNonNull(pages.get(finding.evidence().url()))
                    .content()
                    .title();
            statements.add(new StatementQuestion.Statement(
                    Chat.addressesModel(title) ? "" : Chat.shortened(title, LONGEST_TITLE),
                    passage(finding),
                    vertical.predicateName(finding.triple().predicate()),
                    vertical.names(finding.triple().object()).get(0)));
        }
        StatementQuestion.Statement first = statements.get(0);
        statements.add(new StatementQuestion.Statement(first.title(), first.passage(), first.predicate(), DECOY));
        Set<Integer> stated =
                new StatementQuestion(vertical.names(question.subject()).get(0), statements).ask(chat);
        if (stated.contains(findings.size())) {
            stated.forEach(unused -> chat.meter().noteDropped());
            return List.of();
        }
        return stated.stream().map(findings::get).toList();
    }

    private static String passage(Finding finding) {
        return (finding.detail().isEmpty() ? "" : finding.detail() + ": ")
                + finding.evidence().stated();
    }

    /** It is no surer than that the page is about the subject, and keeps the page's address, so that its voice is the site's. */
    private Finding asJudged(Finding finding, double reliability, Question question) {
        Evidence at = finding.evidence();
        double isAbout = question.regions().stream()
                .filter(region -> region.page().url().equals(at.url()))
                .mapToDouble(Region::probability)
                .max()
                .orElse(1);
        return new Finding(
                finding.triple(),
                new Evidence(at.url(), at.retrieved(), name(), PATTERN, at.stated(), at.span(), at.doubt(), at.place()),
                "",
                Math.max(Double.MIN_NORMAL, Math.min(reliability, isAbout)));
    }
}
