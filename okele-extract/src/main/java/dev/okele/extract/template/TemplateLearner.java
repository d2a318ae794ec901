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
import dev.okele.extract.field.RuleLearner;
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
    private final Multiset<String> entitiesBySite = HashMultiset.create();
    private final ListMultimap<Task, Example> examples = ArrayListMultimap.create();
    private final Map<String, TemplateModel.Site> sites = new HashMap<>();

    private TemplateLearner(Training training, Function<Entity, List<Example>> pagesOf) {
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
                    training, entity -> pages.computeIfAbsent(entity.id(), id -> pagesOf(entity, training)));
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
        return learners.stream()
                .map(learner -> learner.templates(task, property, proposals, wordings))
                .toList();
    }

    private List<TemplateModel.Template> templates(
            Task task, Property property, KeyProposals proposals, ProseWordings wordings) {
        if (!examples.containsKey(task)) {
            return List.of();
        }
        List<Example> pages = List.copyOf(examples.get(task));
        Language language = pages.get(0).page.content().language();
        return learner.search(property.id()).among(proposals.from(pages), language).stream()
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
