package dev.okele.extract.markup;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Region;
import dev.okele.extract.field.Column;
import dev.okele.extract.field.FieldMapper;
import dev.okele.extract.field.FieldModel;
import dev.okele.extract.field.LabelFits;
import dev.okele.extract.field.RuleLearner;
import dev.okele.extract.field.RuleSet;
import dev.okele.extract.field.Sample;
import dev.okele.extract.match.RecordMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads the terms of each item that is the entity. Immutable and thread-safe. */
final class MarkupModel implements ValueExtractor.Model, FieldModel, Described {
    private final RecordMatcher matcher;
    private final RuleSet rules;
    private final FieldMapper mapper;

    MarkupModel(Training training, RuleSet rules) {
        this(training, new RuleLearner(training), new RecordMatcher(training), rules, new LabelFits(training));
    }

    private MarkupModel(Training training, RuleLearner learner, RecordMatcher matcher, RuleSet rules, LabelFits fits) {
        this.matcher = matcher;
        this.rules = rules;
        mapper = new FieldMapper(training, learner, rules, fits);
    }

    static List<MarkupModel> learnEach(List<Training> trainings) {
        List<RecordMatcher> matchers =
                trainings.stream().map(RecordMatcher::new).toList();
        List<RuleSet.Teaching> teachings = Streams.zip(
                        trainings.stream(),
                        matchers.stream(),
                        (training, matcher) -> new RuleSet.Teaching(
                                training, new RuleLearner(training), example -> observe(example, training, matcher)))
                .toList();
        List<RuleSet> rules = RuleSet.learnEach(teachings);
        Supplier<LabelFits> fits = Suppliers.memoize(() -> new LabelFits(trainings.get(0)));
        return IntStream.range(0, trainings.size())
                .mapToObj(i -> new MarkupModel(
                        trainings.get(i), teachings.get(i).learner(), matchers.get(i), rules.get(i), fits.get()))
                .toList();
    }

    RuleSet rules() {
        return rules;
    }

    private static List<RuleSet.Observation> observe(Entity example, Training training, RecordMatcher matcher) {
        // Chosen as a long-tail entity's would be: with its facts, items that have them wrong would be passed over.
        Entity bare = example.keeping(List.of());
        List<RuleSet.Observation> seen = new ArrayList<>();
        for (Region region : training.regions().apply(example)) {
            Page page = region.page();
            for (PageRecord.Item item :
                    region.isWholePage() ? matcher.itemsIn(region, bare) : items(region, example, matcher)) {
                byKey(item)
                        .forEach(fields -> seen.add(new RuleSet.Observation(
                                place(page, item, fields),
                                key(item, fields),
                                new Sample(example, page.content(), fields),
                                Optional.empty())));
            }
        }
        return seen;
    }

    @Override
    public List<Claim> extract(Request request) {
        List<Claim> claims = new ArrayList<>();
        Set<Property> wanted = Set.copyOf(request.properties());
        forEachItem(request, (page, item, scope) -> {
            List<List<Field>> terms = byKey(item);
            for (FieldMapper.Option option : mapper.map(inputs(page, item, terms), scope)) {
                if (wanted.contains(option.property())) {
                    List<Field> fields = terms.get(option.input());
                    claims.addAll(option.mapping()
                            .claims(
                                    request.entity(),
                                    page,
                                    fields,
                                    MarkupExtractor.NAME,
                                    pattern(item, fields.get(0), option)));
                }
            }
        });
        return claims;
    }

    @Override
    public List<Judged> judge(Request request) {
        return judge(request, mapper::allOptions);
    }

    @Override
    public List<Reason> explain(Request request) {
        return FieldModel.explain(request, judge(request), judge(request, mapper::map), mapper.weights());
    }

    private List<Judged> judge(
            Request request, BiFunction<List<FieldMapper.Input>, FieldMapper.Scope, List<FieldMapper.Option>> choice) {
        List<Judged> judged = new ArrayList<>();
        forEachItem(request, (page, item, scope) -> {
            List<List<Field>> terms = byKey(item);
            choice.apply(inputs(page, item, terms), scope)
                    .forEach(option -> judged.add(new Judged(page, terms.get(option.input()), option)));
        });
        return judged;
    }

    @Override
    public boolean mayBeCopy(Claim claim) {
        String pattern = claim.evidence().map(Evidence::pattern).orElse("");
        return pattern.startsWith(JsonRecords.SYNTAX + " ") || pattern.startsWith(PageData.ATTRIBUTES + " ");
    }

    @Override
    public List<Note> describe() {
        return rules.describe(place -> place.key().toString());
    }

    private interface ItemAction {
        void accept(Page page, PageRecord.Item item, FieldMapper.Scope scope);
    }

    private void forEachItem(Request request, ItemAction action) {
        Supplier<FieldMapper.Scope> scope =
                Suppliers.memoize(() -> mapper.scope(request, matcher.known().classWords(request.entity())));
        Set<PageRecord.Item> seen = new HashSet<>();
        for (Region region : request.regions()) {
            items(region, request.entity(), matcher).stream()
                    .filter(seen::add)
                    .forEach(item -> action.accept(region.page(), item, scope.get()));
        }
    }

    private static List<PageRecord.Item> items(Region region, Entity entity, RecordMatcher matcher) {
        return region.matched().isEmpty()
                ? matcher.itemsIn(region, entity)
                : ImmutableList.copyOf(Iterables.filter(region.matched(), PageRecord.Item.class));
    }

    private List<FieldMapper.Input> inputs(Page page, PageRecord.Item item, List<List<Field>> terms) {
        return terms.stream()
                .map(fields ->
                        rules.input(place(page, item, fields), key(item, fields), Column.of(fields, page.content())))
                .toList();
    }

    private static List<List<Field>> byKey(PageRecord.Item item) {
        return List.copyOf(
                Multimaps.asMap(Multimaps.index(item.fields(), Field::key)).values());
    }

    private static RuleSet.Place place(Page page, PageRecord.Item item, List<Field> fields) {
        return new RuleSet.Place(page.site(), "", key(item, fields));
    }

    /** A site's own {@code duration} need not mean what a vocabulary's does, so it is learned apart. */
    private static Key key(PageRecord.Item item, List<Field> fields) {
        Key key = fields.get(0).key();
        return item.identity().isPlainData() ? new Key.Term("$." + key) : key;
    }

    /** Such as "JSON-LD Movie.director (same label)". */
    private static String pattern(PageRecord.Item item, Field field, FieldMapper.Option option) {
        String reason = switch (option.fit()) {
            case DECLARED -> "declared equivalent";
            case EXACT -> "same label";
            case STEM, HEAD -> "like label";
            case SYNONYM -> "synonym";
            case PART, WORD, NONE -> "known values";
        };
        String type =
                Iris.localName(item.identity().types().stream().findFirst().orElse("item"));
        String location = item.identity().location();
        return item.identity().syntax() + " " + (location.isEmpty() ? type : location) + "." + field.key() + " ("
                + reason + ")";
    }
}
