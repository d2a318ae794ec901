package dev.okele.extract.template;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Region;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.Rule;
import dev.okele.extract.field.RuleLearner;
import dev.okele.extract.field.RuleSearch;
import dev.okele.extract.template.KeyProposals.Example;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Learns the templates of each site and property from one set of examples. */
final class TemplateLearner {
    /** The paper's sample size; more pages would only cost time. */
    private static final int PAGES_PER_TEMPLATE = 200;

    private static final int SITES_FOR_POOL = 8;
    private static final Comparator<Task> ORDER =
            Comparator.comparing(Task::site).thenComparing(Task::property);

    private record Task(String site, String property) {}

    private final RuleLearner learner;

    /** Whether the first training has all its examples. */
    private final boolean isFold;

    private final Multiset<String> entitiesBySite = HashMultiset.create();
    private final ListMultimap<Task, Example> examples = ArrayListMultimap.create();
    private final Map<String, TemplateModel.Site> sites = new HashMap<>();

    private TemplateLearner(Training training, boolean isFold, Function<Entity, List<Example>> pagesOf) {
        this.isFold = isFold;
        learner = new RuleLearner(training);
        for (Entity entity : training.examples()) {
            List<Example> pages = pagesOf.apply(entity);
            entitiesBySite.addAll(
                    pages.stream().map(example -> example.page.site()).collect(Collectors.toSet()));
            for (Example example : pages) {
                entity.properties().stream()
                        .filter(id -> training.schema().find(id).isPresent())
                        .map(id -> examples.get(new Task(example.page.site(), id)))
                        .filter(taken -> taken.size() < PAGES_PER_TEMPLATE)
                        .forEach(taken -> taken.add(example));
            }
        }
        poolSmallSites();
    }

    /** What many small sites have in common may hold on the next one too. Each gives one page, so that folds test just that. */
    private void poolSmallSites() {
        ListMultimap<String, Example> pooled = ArrayListMultimap.create();
        examples.keySet().stream()
                .filter(task -> entitiesBySite.count(task.site()) < TemplateModel.EXAMPLES_OF_LARGE_SITE)
                .sorted(ORDER)
                .forEach(task -> pooled.put(task.property(), examples.get(task).get(0)));
        Multimaps.asMap(pooled).forEach((property, pages) -> {
            if (pages.size() >= SITES_FOR_POOL) {
                examples.putAll(new Task(TemplateModel.ANY_SITE, property), Iterables.limit(pages, PAGES_PER_TEMPLATE));
            }
        });
    }

    /** A model for each training. Each site and property is studied for all of them at once, since they share most examples. */
    static List<TemplateModel> learn(List<Training> trainings) {
        Map<String, List<Example>> pages = new HashMap<>();
        List<TemplateLearner> learners = new ArrayList<>();
        Set<Task> tasks = new TreeSet<>(ORDER);
        for (Training training : trainings) {
            TemplateLearner learner = new TemplateLearner(
                    training,
                    RuleLearner.isFold(training, trainings.get(0)),
                    entity -> pages.computeIfAbsent(entity.id(), id -> pagesOf(entity, training)));
            learners.add(learner);
            tasks.addAll(learner.examples.keySet());
        }
        if (!tasks.isEmpty()) {
            Training shared = trainings.get(0);
            shared.workers().forEach(tasks, task -> Map.entry(task, study(task, learners, shared)), learned -> {
                for (int i = 0; i < learners.size(); i++) {
                    learners.get(i).keep(learned.getKey(), learned.getValue().get(i));
                }
            });
        }
        return Streams.zip(
                        learners.stream(),
                        trainings.stream(),
                        (learned, training) -> new TemplateModel(
                                new TemplateModel.Stored(learned.sites), learned.learner, training.kb()))
                .toList();
    }

    private static List<Example> pagesOf(Entity entity, Training training) {
        return training.regions().apply(entity).stream()
                .filter(Region::isWholePage)
                .map(region -> new Example(entity, region.page()))
                .toList();
    }

    private static List<List<TemplateModel.Template>> study(
            Task task, List<TemplateLearner> learners, Training shared) {
        Property property = shared.schema().property(task.property());
        KeyProposals proposals = new KeyProposals(
                property, shared.kb(), key -> key.isPortable() || !task.site().equals(TemplateModel.ANY_SITE));
        ProseWordings wordings = new ProseWordings(property, shared.kb());
        List<List<TemplateModel.Template>> all = new ArrayList<>();

        RuleSearch.Result settled = null;
        for (TemplateLearner learner : learners) {
            if (!learner.examples.containsKey(task)) {
                all.add(List.of());
                continue;
            }
            List<Example> pages = List.copyOf(learner.examples.get(task));
            Language language = pages.get(0).page.content().language();
            RuleSearch search = learner.learner.search(property.id());
            RuleSearch.Result found = settled != null && learner.isFold
                    ? search.again(settled, proposals.samples(settled.finalists(), pages), language)
                    : search.among(proposals.from(pages), language);
            if (all.isEmpty() && pages.size() >= RuleLearner.ENOUGH_TO_SETTLE && found.isClear()) {
                settled = found;
            }
            all.add(learner.templates(found.rules(), property, pages, wordings));
        }
        return all;
    }

    private List<TemplateModel.Template> templates(
            List<Rule> rules, Property property, List<Example> pages, ProseWordings wordings) {
        Language language = pages.get(0).page.content().language();
        return rules.stream()
                .map(rule -> new TemplateModel.Template(
                        rule,
                        FieldMapping.Confidence.of(
                                rule.counts(), learner.priorPrecision(rule.key(), property, language))))
                .map(template -> wordings.confirm(template, pages, learner.profile(property.id())))
                .toList();
    }

    private void keep(Task task, List<TemplateModel.Template> templates) {
        if (!templates.isEmpty()) {
            sites.computeIfAbsent(
                            task.site(), site -> new TemplateModel.Site(entitiesBySite.count(site), new TreeMap<>()))
                    .templates()
                    .put(task.property(), templates);
        }
    }
}
