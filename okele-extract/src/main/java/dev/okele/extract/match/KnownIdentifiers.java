package dev.okele.extract.match;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.kb.Schema;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.extract.field.PropertyMatcher;
import dev.okele.extract.name.NameMatcher;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The addresses and codes that the knowledge base holds for one entity, by which a record is settled. Immutable. */
final class KnownIdentifiers {
    private static final Set<String> ID_WORDS =
            Set.of("id", "identifier", "isbn", "issn", "ean", "upc", "gtin", "asin", "barcode");
    private static final int FEWEST_EXAMPLES = 3;
    private static final int LONGEST_FIELD = 200;

    private static final Page.View<Set<Codes.Code>> CODES = page -> Stream.concat(
                    Stream.of(page.content().text(), page.content().hiddenText()),
                    page.content().links().values().stream())
            .flatMap(Codes::in)
            .collect(Collectors.toSet());
    private static final Page.View<ListMultimap<String, String>> LINKS = page -> Multimaps.index(
            ImmutableSet.copyOf(page.content().links().values()).stream()
                    .filter(Sites::isUrl)
                    .iterator(),
            Sites::of);

    /** What identifiers say of a record, from best to worst. */
    enum Verdict {
        SAME(RecordFeatures.SAME_ID),
        /** The page has it, though perhaps as another thing's. */
        MENTIONED("id is mentioned"),
        OTHER(RecordFeatures.OTHER_ID),
        /** The page links to one other entry of a register that has the entity, and not to the entity's. */
        LINKS_TO_OTHER("links to another id"),
        NONE("");

        private final String feature;

        Verdict(String feature) {
            this.feature = feature;
        }

        RecordFeatures addTo(RecordFeatures features) {
            return features.with(feature, this != NONE);
        }
    }

    private final String id;
    private final boolean hasLinks;
    private final NameMatcher names;
    private final List<PageAddress> addresses;
    private final Set<String> sites;
    private final SetMultimap<Property, Codes.Code> codes = LinkedHashMultimap.create();

    KnownIdentifiers(Entity entity, NameMatcher names, KnowledgeBase kb, Collection<Property> identifying) {
        this.id = entity.id();
        this.names = names;
        List<String> links = kb.links(entity);
        hasLinks = !links.isEmpty();
        // An address with a fragment is that of one thing among many on a page.
        addresses = Stream.concat(Stream.of(id), links.stream())
                .filter(url -> !url.contains("#"))
                .flatMap(url -> PageAddress.of(url).stream())
                .toList();
        sites = Set.copyOf(Lists.transform(addresses, PageAddress::site));
        identifying.forEach(property -> entity.values(property.id())
                .forEach(value -> Codes.of(value.lexical()).ifPresent(code -> codes.put(property, code))));
    }

    /** The properties whose values are codes that no two examples share, and that are no phone numbers or counts. */
    static List<Property> identifying(Schema schema, List<Entity> examples) {
        return schema.properties().stream()
                .filter(property -> property.kind() == Value.Kind.TEXT
                        || (property.kind() == Value.Kind.QUANTITY
                                && property.unit().isNone()))
                .filter(property -> {
                    List<Optional<Codes.Code>> all = examples.stream()
                            .flatMap(example ->
                                    example.values(property.id()).stream().limit(1))
                            .map(value -> Codes.of(value.lexical()))
                            .toList();
                    long distinctive = all.stream()
                            .flatMap(Optional::stream)
                            .filter(code -> code.hasPrefix() || code.shape().equals(Codes.TRADE_ITEM))
                            .distinct()
                            .count();
                    return saysId(property.label())
                            || (distinctive >= FEWEST_EXAMPLES && 10 * distinctive >= 9L * all.size());
                })
                .toList();
    }

    /** Whether it has more than the entity's own id. */
    boolean hasOthers() {
        return hasLinks || !codes.isEmpty();
    }

    /** Of a page's topic, by its address and its fields. An address that may have led to some other page does not count. */
    Verdict of(Page page, boolean trustsAddress) {
        Verdict byAddress = trustsAddress ? ofAddresses(List.of(page.url())) : Verdict.NONE;
        Verdict own = byAddress != Verdict.NONE || codes.isEmpty()
                ? byAddress
                : ofFields(page, page.content().topic().fields());
        if (own != Verdict.NONE || !hasOthers()) {
            return own;
        }
        // The one thing that a page's markup describes is its topic.
        List<PageRecord.Item> things = page.content().items().stream()
                .filter(item -> !item.identity().isPlainData()
                        && item.identity().rank() != PageRecord.Item.Rank.NESTED
                        && !TypeCategory.isPartOfPage(
                                TypeCategory.of(item.identity().types())))
                .limit(2)
                .toList();
        String heading = Names.key(page.content()
                .topicName(PageContent.HEADING)
                .orElse(page.content().title()));
        return things.size() == 1
                        && things.get(0).identity().names().stream()
                                .anyMatch(name -> Names.key(name).equals(heading))
                ? of(page, things.get(0))
                : own;
    }

    /** By the rest of a page's text and its links, which never settle it. */
    Verdict ofMentions(Page page) {
        if (!codes.isEmpty() && !Collections.disjoint(page.view(CODES), codes.values())) {
            return Verdict.MENTIONED;
        }
        // A page that links to just one entry of a register, on another site, is most likely about that.
        Verdict verdict = Verdict.NONE;
        for (PageAddress known : addresses) {
            if (!known.site().equals(page.site())
                    && !known.steps().isEmpty()
                    && page.content().mayLinkTo(known.site())) {
                List<PageAddress> links = page.view(LINKS).get(known.site()).stream()
                        .flatMap(url -> PageAddress.of(url).stream())
                        .toList();
                verdict = Comparators.min(
                        verdict,
                        links.stream().anyMatch(link -> link.isWithin(known))
                                ? Verdict.MENTIONED
                                : links.stream()
                                                                .filter(link -> link.isSiblingOf(known, names))
                                                                .count()
                                                        == 1
                                                && Codes.in(String.join("/", known.steps()))
                                                        .findAny()
                                                        .isPresent()
                                        ? Verdict.LINKS_TO_OTHER
                                        : Verdict.NONE);
            }
        }
        return verdict;
    }

    /** Of an item of markup. */
    Verdict of(Page page, PageRecord.Item item) {
        List<String> ids = item.identity().ids();
        Verdict byAddress = ids.contains(id) ? Verdict.SAME : ofAddresses(ids);
        return byAddress != Verdict.NONE || codes.isEmpty() ? byAddress : ofFields(page, item.fields());
    }

    /** Of a table's cell, by its links and then by its text. */
    Verdict of(Page page, Field cell, List<String> links) {
        Verdict byAddress = links.isEmpty() ? Verdict.NONE : ofAddresses(links);
        return byAddress != Verdict.NONE || codes.isEmpty() ? byAddress : ofFields(page, List.of(cell));
    }

    List<PageAddress> addresses() {
        return addresses;
    }

    Collection<Codes.Code> codes() {
        return codes.values();
    }

    private boolean isOnKnownSite(List<String> urls) {
        for (String url : urls) {
            if (sites.contains(Sites.of(url))) {
                return true;
            }
        }
        return false;
    }

    private Verdict ofAddresses(List<String> urls) {
        if (codes.isEmpty() && !isOnKnownSite(urls)) {
            return Verdict.NONE;
        }
        List<PageAddress> stated =
                urls.stream().flatMap(url -> PageAddress.of(url).stream()).toList();
        List<Codes.Code> inAddresses = codes.isEmpty()
                ? List.of()
                : urls.stream()
                        .flatMap(Codes::in)
                        .filter(code -> code.hasPrefix() || code.shape().equals(Codes.TRADE_ITEM))
                        .toList();
        if (stated.stream().anyMatch(one -> addresses.stream().anyMatch(one::isWithin))
                || inAddresses.stream().anyMatch(codes::containsValue)) {
            return Verdict.SAME;
        }
        return stated.stream().anyMatch(one -> addresses.stream().anyMatch(known -> one.isSiblingOf(known, names)))
                ? Verdict.OTHER
                : Verdict.NONE;
    }

    /** A field is a record's own code if its label says so, or if the code's prefix does and no other field has such a one. */
    private Verdict ofFields(Page page, List<Field> fields) {
        Verdict verdict = Verdict.NONE;
        for (Map.Entry<Property, Set<Codes.Code>> known : Multimaps.asMap(codes).entrySet()) {
            Set<String> shapes =
                    known.getValue().stream().map(Codes.Code::shape).collect(Collectors.toSet());
            Set<Codes.Code> labelled = new HashSet<>();
            Set<Codes.Code> prefixed = new HashSet<>();
            for (Field field : fields) {
                Codes.in(Ascii.truncate(field.text(), LONGEST_FIELD, ""))
                        .filter(code -> shapes.contains(code.shape()))
                        .forEach(code -> {
                            if (isLabelled(page, field, known.getKey(), code)) {
                                labelled.add(code);
                            } else if (code.hasPrefix()) {
                                prefixed.add(code);
                            }
                        });
            }
            Set<Codes.Code> own = labelled.isEmpty() ? prefixed : labelled;
            if (!own.isEmpty()) {
                verdict = Comparators.min(
                        verdict,
                        known.getValue().containsAll(own)
                                ? Verdict.SAME
                                : !Collections.disjoint(own, known.getValue())
                                        ? Verdict.MENTIONED
                                        : labelled.isEmpty() && own.size() > 1 ? Verdict.NONE : Verdict.OTHER);
            }
        }
        return verdict;
    }

    /** Any further word may make it another thing's: "ISBN of the first volume". */
    private static boolean isLabelled(Page page, Field field, Property property, Codes.Code code) {
        List<String> words = Names.words(Brackets.without(field.label().text())).stream()
                .filter(Names::hasLetter)
                .toList();
        if (code.shape().equals(Codes.TRADE_ITEM)
                && !words.isEmpty()
                && words.stream().allMatch(KnownIdentifiers::saysId)) {
            return true;
        }
        PropertyMatcher.Fit fit = PropertyMatcher.of(page.content().language()).literalFit(field.label(), property);
        return fit.isAtLeast(PropertyMatcher.Fit.STEM)
                || (fit.isAtLeast(PropertyMatcher.Fit.PART)
                        && words.size() <= Names.words(property.label()).size());
    }

    private static boolean saysId(String label) {
        return Names.words(label).stream()
                .map(CharMatcher.inRange('0', '9')::trimTrailingFrom)
                .anyMatch(ID_WORDS::contains);
    }
}
