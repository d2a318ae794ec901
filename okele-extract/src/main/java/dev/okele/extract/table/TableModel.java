package dev.okele.extract.table;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import dev.okele.core.claim.Claim;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Region;
import dev.okele.extract.field.Column;
import dev.okele.extract.field.FieldMapper;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.FieldModel;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.HintedFields;
import dev.okele.extract.field.KeyStatistics;
import dev.okele.extract.field.LabelFits;
import dev.okele.extract.field.RuleLearner;
import dev.okele.extract.field.RuleSet;
import dev.okele.extract.field.Sample;
import dev.okele.extract.match.KnownEntities;
import dev.okele.extract.match.NameColumnFinder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads the columns of an entity's rows, and the labelled fields of its pages. Immutable and thread-safe. */
final class TableModel implements ValueExtractor.Model, FieldModel, Described {
    /** Later columns of a table are not read. */
    static final int MAX_COLUMNS = 1000;

    private static final int TABLES_KEPT = 2000;

    /** What decides a table's mappings, besides the table; {@code without} is an entity that must not teach them. */
    private record Question(FieldMapper.Scope scope, int nameColumn, String without) {}

    /** What is worked out once for a table. It must not hold the table, which is its weak key. */
    private record Answers(
            String id,
            ConcurrentMap<Integer, Map<Entity, PageRecord.Row>> knownRows,
            ConcurrentMap<Question, List<FieldMapper.Option>> mappings,
            ConcurrentMap<Integer, Set<String>> placeholders) {}

    private final KnownEntities known;
    private final NameColumnFinder nameColumns;
    private final TopicFields topicFields;
    private final RuleLearner learner;
    private final RuleSet rules;
    private final FieldMapper mapper;
    private final HintedFields hinted;
    private final Cache<RecordTable, Answers> tables =
            CacheBuilder.newBuilder().weakKeys().maximumSize(TABLES_KEPT).build();

    TableModel(Training training, RuleSet rules) {
        this(training, new KnownEntities(training), new RuleLearner(training), rules, new LabelFits(training));
    }

    private TableModel(Training training, KnownEntities known, RuleLearner learner, RuleSet rules, LabelFits fits) {
        this.known = known;
        this.learner = learner;
        this.rules = rules;
        nameColumns = new NameColumnFinder(training, known);
        topicFields = new TopicFields(known, training.schema());
        mapper = new FieldMapper(training, learner, rules, fits);
        hinted = new HintedFields(training.hints().fields(), learner::profile);
    }

    static List<TableModel> learnEach(List<Training> trainings) {
        Map<RecordTable, String> ids = new MapMaker().weakKeys().makeMap();
        List<KnownEntities> known = trainings.stream().map(KnownEntities::new).toList();
        List<RuleSet.Teaching> teachings = Streams.zip(trainings.stream(), known.stream(), (training, entities) -> {
                    TopicFields topicFields = new TopicFields(entities, training.schema());
                    return new RuleSet.Teaching(
                            training,
                            new RuleLearner(training),
                            example -> observe(example, training.regions().apply(example), topicFields, ids));
                })
                .toList();
        List<RuleSet> rules = RuleSet.learnEach(teachings);
        Supplier<LabelFits> fits = Suppliers.memoize(() -> new LabelFits(trainings.get(0)));
        return IntStream.range(0, trainings.size())
                .mapToObj(i -> new TableModel(
                        trainings.get(i), known.get(i), teachings.get(i).learner(), rules.get(i), fits.get()))
                .toList();
    }

    private static String tableId(Page page, PageRecord.Row row) {
        RecordTable table = page.content().tables().get(row.table());
        return tableId(
                page.url(),
                row.table(),
                columns(table)
                        .mapToObj(column ->
                                Heading.of(table.columns().get(column)).key())
                        .toList());
    }

    /** Names one table of one page. The headings guard against a page that has changed since. */
    static String tableId(String url, int number, List<String> headingKeys) {
        return url + "#" + number + "-" + Hashing.murmur3_32_fixed().hashUnencodedChars(String.join("\n", headingKeys));
    }

    RuleSet rules() {
        return rules;
    }

    private static List<RuleSet.Observation> observe(
            Entity example, List<Region> regions, TopicFields topicFields, Map<RecordTable, String> ids) {
        List<RuleSet.Observation> seen = new ArrayList<>();
        for (Region region : regions) {
            Page page = region.page();
            PageContent content = page.content();
            for (PageRecord record : region.records()) {
                if (record instanceof PageRecord.Row row) {
                    RecordTable table = content.tables().get(row.table());
                    String id = ids.computeIfAbsent(table, unused -> tableId(page, row));
                    columns(table)
                            .filter(column -> column != row.nameColumn().orElse(-1))
                            .forEach(column -> seen.add(new RuleSet.Observation(
                                    new RuleSet.Place(page.site(), id, new Key.Column(column)),
                                    keyOf(table.columns().get(column)),
                                    new Sample(
                                            example,
                                            content,
                                            List.of(row.fields().get(column))),
                                    Optional.of(Column.of(table, column, content)))));
                } else if (record instanceof PageRecord.Topic) {
                    topicFields
                            .of(page, example)
                            .forEach(field -> seen.add(new RuleSet.Observation(
                                    place(page, field),
                                    keyOf(field.label()),
                                    new Sample(example, content, List.of(field)),
                                    Optional.empty())));
                }
            }
        }
        return seen;
    }

    @Override
    public List<Note> describe() {
        return rules.describe(place -> {
            String label = '"' + rules.at(place).orElseThrow().label().words().replaceFirst("\\|.*", "") + '"';
            return place.table().isEmpty()
                    ? "field " + label
                    : "column " + label + " of "
                            + place.table().substring(0, place.table().lastIndexOf('#'));
        });
    }

    @Override
    public List<Claim> extract(Request request) {
        List<Claim> claims = new ArrayList<>(hinted.claims(request, TableExtractor.NAME));
        Set<Property> wanted = Set.copyOf(request.properties());
        for (Judged judged : read(request, true)) {
            FieldMapping mapping = judged.option().mapping();
            if (wanted.contains(judged.option().property())) {
                claims.addAll(mapping.claims(
                        request.entity(),
                        judged.page(),
                        judged.fields(),
                        TableExtractor.NAME,
                        pattern(judged.fields().get(0), mapping)));
            }
        }
        return claims;
    }

    @Override
    public List<Judged> judge(Request request) {
        return read(request, false);
    }

    @Override
    public List<Reason> explain(Request request) {
        return FieldModel.explain(request, read(request, false), read(request, true), mapper.weights());
    }

    @Override
    public List<String> faults(Page page) {
        return page.content().tables().stream().anyMatch(table -> table.width() > MAX_COLUMNS)
                ? List.of("skipped a table's columns after the first " + MAX_COLUMNS)
                : List.of();
    }

    private List<Judged> read(Request request, boolean onlyChosen) {
        Entity entity = request.entity();
        FieldMapper.Scope scope = mapper.scope(request, known.classWords(entity));
        List<Judged> all = new ArrayList<>();
        for (Region region : request.regions()) {
            Page page = region.page();
            for (PageRecord record : region.records()) {
                List<Field> fields =
                        record instanceof PageRecord.Topic ? topicFields.of(page, entity) : record.fields();
                List<FieldMapper.Option> options = List.of();
                if (record instanceof PageRecord.Row row) {
                    options = ofRow(page, row, request, scope, onlyChosen).stream()
                            .filter(option -> !isPlaceholder(page, row, option))
                            .toList();
                } else if (record instanceof PageRecord.Topic) {
                    List<FieldMapper.Input> inputs = fields.stream()
                            .map(field -> rules.input(
                                    place(page, field),
                                    keyOf(field.label()),
                                    Column.of(List.of(field), page.content())))
                            .toList();
                    options = onlyChosen ? mapper.map(inputs, scope) : mapper.allOptions(inputs, scope);
                }
                options.forEach(option -> all.add(new Judged(page, List.of(fields.get(option.input())), option)));
                if (record instanceof PageRecord.Topic) {
                    all.addAll(guesses(page, request, options, scope, onlyChosen));
                }
            }
        }
        return all;
    }

    /** For the properties that no marked label gave, and of which this site's examples show too little. */
    private List<Judged> guesses(
            Page page, Request request, List<FieldMapper.Option> found, FieldMapper.Scope scope, boolean onlyChosen) {
        Set<Property> given = new HashSet<>();
        found.stream().filter(option -> option.logOdds() > 0).forEach(option -> given.add(option.property()));
        List<Property> open = request.properties().stream()
                .filter(property -> !rules.isTried(page.site(), property.id()) && !given.contains(property))
                .toList();
        List<Field> fields = open.isEmpty() ? List.of() : topicFields.guessed(page, open);
        if (fields.isEmpty()) {
            return List.of();
        }
        List<FieldMapper.Input> inputs = fields.stream()
                .map(field ->
                        FieldMapper.Input.guessed(Column.of(List.of(field), page.content()), keyOf(field.label())))
                .toList();
        return (onlyChosen ? mapper.map(inputs, scope) : mapper.allOptions(inputs, scope))
                .stream()
                        .filter(option -> open.contains(option.property()))
                        .map(option -> new Judged(page, List.of(fields.get(option.input())), option))
                        .toList();
    }

    private List<FieldMapper.Option> ofRow(
            Page page, PageRecord.Row row, Request request, FieldMapper.Scope scope, boolean onlyChosen) {
        PageContent content = page.content();
        RecordTable table = content.tables().get(row.table());
        Answers answers = answers(page, row);
        int nameColumn = row.nameColumn()
                .orElseGet(() -> nameColumns.find(table, content.language()).orElse(-1));
        IntFunction<RuleSet.Place> place =
                column -> new RuleSet.Place(page.site(), answers.id(), new Key.Column(column));
        boolean isLearned = columns(table)
                .anyMatch(column -> rules.at(place.apply(column))
                        .filter(KeyStatistics::hasEnoughExamples)
                        .isPresent());
        Map<Entity, PageRecord.Row> knownRows = isLearned || nameColumn < 0
                ? Map.of()
                : answers.knownRows().computeIfAbsent(nameColumn, unused -> knownRows(table, nameColumn));
        // An example that is held out must not vouch for its own row.
        boolean teaches = knownRows.keySet().stream()
                .anyMatch(other -> other.id().equals(request.entity().id())
                        && request.properties().stream()
                                .anyMatch(wanted -> other.properties().contains(wanted.id())));
        Question question =
                new Question(scope, nameColumn, teaches ? request.entity().id() : "");
        Supplier<List<FieldMapper.Input>> inputs = () -> columns(table)
                .mapToObj(column -> {
                    Key label = keyOf(table.columns().get(column));
                    Column values = column == nameColumn ? Column.empty(content) : Column.of(table, column, content);
                    FieldMapper.Input pooled = rules.input(place.apply(column), label, values);
                    if (isLearned || column == nameColumn) {
                        return pooled;
                    }
                    List<Sample> samples = knownRows.entrySet().stream()
                            .filter(other -> !other.getKey().id().equals(question.without()))
                            .map(other -> new Sample(
                                    other.getKey(),
                                    content,
                                    List.of(other.getValue().fields().get(column))))
                            .toList();
                    return samples.isEmpty() ? pooled : pooled.with(learner.study(label, samples, Optional.of(values)));
                })
                .toList();
        return onlyChosen
                ? answers.mappings().computeIfAbsent(question, unused -> mapper.map(inputs.get(), scope))
                : mapper.allOptions(inputs.get(), scope);
    }

    private boolean isPlaceholder(Page page, PageRecord.Row row, FieldMapper.Option option) {
        String text = row.text(option.input());
        return !text.isEmpty()
                && Character.isLowerCase(text.charAt(0))
                && answers(page, row)
                        .placeholders()
                        .computeIfAbsent(
                                option.input(),
                                column -> Column.of(page.content().tables().get(row.table()), column, page.content())
                                        .placeholders())
                        .contains(text)
                && !option.mapping().profile().isKnownName(text);
    }

    private Answers answers(Page page, PageRecord.Row row) {
        RecordTable table = page.content().tables().get(row.table());
        return tables.asMap()
                .computeIfAbsent(
                        table,
                        unused -> new Answers(
                                tableId(page, row),
                                new ConcurrentHashMap<>(),
                                new ConcurrentHashMap<>(),
                                new ConcurrentHashMap<>()));
    }

    /** For a table that learning hardly saw: the rows that name just one entity with facts. */
    private Map<Entity, PageRecord.Row> knownRows(RecordTable table, int nameColumn) {
        Map<Entity, PageRecord.Row> rows = new LinkedHashMap<>();
        nameColumns.lookUp(table, nameColumn).stream()
                .filter(row -> row.entities().size() == 1
                        && !row.entities().get(0).facts().isEmpty())
                .forEach(row -> rows.putIfAbsent(row.entities().get(0), row.row()));
        return rows;
    }

    private static IntStream columns(RecordTable table) {
        return IntStream.range(0, Math.min(MAX_COLUMNS, table.width()));
    }

    private static Key keyOf(FieldLabel label) {
        return Heading.of(label).asKey();
    }

    private static RuleSet.Place place(Page page, Field field) {
        return new RuleSet.Place(page.site(), "", keyOf(field.label()));
    }

    /** Such as {@code column "Height (ft)": the number in ft, converted to m}. */
    private static String pattern(Field field, FieldMapping mapping) {
        String heading = Heading.of(field.label()).text();
        boolean isColumn = field.key() instanceof Key.Column;
        String place = isColumn && heading.isEmpty()
                ? field.key().toString()
                : (isColumn ? "column" : "field") + " \"" + heading + "\"";
        return place + ": " + mapping.reading();
    }
}
