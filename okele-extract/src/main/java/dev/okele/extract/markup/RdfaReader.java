package dev.okele.extract.markup;

import com.google.common.collect.Sets;
import dev.okele.extract.markup.MarkupValue.Link;
import dev.okele.extract.markup.MarkupValue.Literal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** Reads RDFa 1.1 in HTML, less its lists, its XML and HTML literals, and the {@code role} attribute. */
final class RdfaReader implements NodeFilter {
    /** A {@code rel} or {@code rev} that waits for the next subject below it. */
    private record Hanging(String property, boolean isReverse) {}

    /** What an element hands down. Resources are ids or blank node labels, and become items when they are described. */
    private record Context(RdfaTerms terms, String subject, String object, List<Hanging> hanging) {}

    /** What an element's attributes name; {@code subject} is null if it only passes its parent's on. */
    private record Resources(
            @Nullable String subject,
            @Nullable String object,
            @Nullable String typed) {}

    private final ItemGraph graph;
    private final String base;
    private final Deque<Context> contexts = new ArrayDeque<>();

    /** The elements around those that may state something. */
    private final Set<Element> enclosing = Sets.newIdentityHashSet();

    private int blanks;

    RdfaReader(ItemGraph graph, String base) {
        this.graph = graph;
        this.base = base;
    }

    /** {@code stating} are the document's elements with an attribute that {@linkplain Annotations#mayStateRdfa may state something}. */
    void read(Document document, List<Element> stating) {
        for (Element element : stating) {
            Element outer = element.parent();
            while (outer != null && enclosing.add(outer)) {
                outer = outer.parent();
            }
        }
        contexts.push(new Context(RdfaTerms.INITIAL, base, base, List.of()));
        document.filter(this);
        copyPatterns(document);
    }

    @Override
    public FilterResult head(Node node, int depth) {
        Context outer = contexts.element();
        if (!(node instanceof Element element) || isSilent(element, outer)) {
            return FilterResult.SKIP_ENTIRELY;
        }
        contexts.push(element.attributesSize() == 0 ? outer : visit(element, outer));
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        contexts.pop();
        return FilterResult.CONTINUE;
    }

    /**
     * Whether nothing is stated at or under it. Most pages have RDFa in their head alone, and resolving all their other links
     * would take most of the time.
     */
    private boolean isSilent(Element element, Context outer) {
        return outer.hanging().isEmpty()
                && !enclosing.contains(element)
                && (element.attributesSize() == 0
                        || !(element.hasAttr("property")
                                || element.hasAttr("typeof")
                                || relates(element, "rel", outer)
                                || relates(element, "rev", outer)));
    }

    /** HTML's own words, such as "nofollow", mean nothing without a vocabulary. */
    private static boolean relates(Element element, String attribute, Context outer) {
        for (String name : Iris.tokens(element.attr(attribute))) {
            if (name.contains(":")
                    || element.hasAttr("vocab")
                    || outer.terms().expand(name).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private Context visit(Element element, Context outer) {
        RdfaTerms terms = outer.terms().at(element, base, graph);
        List<Hanging> relations = new ArrayList<>();
        boolean hasRel = addRelations(element, "rel", terms, relations);
        boolean hasRev = addRelations(element, "rev", terms, relations);
        boolean relates = hasRel || hasRev;
        Resources named = resources(element, terms, outer, relates);
        String subject = named.subject();
        if (subject == null) {
            return new Context(terms, outer.subject(), outer.object(), outer.hanging());
        }
        String typed = named.typed();
        if (typed != null) {
            expand(element.attr("typeof"), terms).forEach(type -> graph.addType(graph.item(typed, element), type));
        }
        String object = named.object();
        boolean hangs = object == null && !relations.isEmpty();
        if (object != null) {
            relate(subject, relations, object, element);
        }
        List<String> properties = expand(element.attr("property"), terms);
        if (!properties.isEmpty()) {
            value(element, terms, relates, typed)
                    .ifPresent(value ->
                            properties.forEach(property -> graph.add(graph.item(subject, element), property, value)));
        }
        relate(outer.subject(), outer.hanging(), subject, element);
        return new Context(
                terms, subject, hangs ? blank() : object == null ? subject : object, hangs ? relations : List.of());
    }

    /** Whether the attribute counts as present. Beside {@code property}, HTML's own words such as "nofollow" do not. */
    private boolean addRelations(Element element, String attribute, RdfaTerms terms, List<Hanging> relations) {
        boolean isPresent = element.hasAttr(attribute) && !element.hasAttr("property");
        for (String name : Iris.tokens(element.attr(attribute))) {
            if (name.contains(":") || !element.hasAttr("property")) {
                isPresent = true;
                expand(name, terms).forEach(iri -> relations.add(new Hanging(iri, attribute.equals("rev"))));
            }
        }
        return isPresent;
    }

    private Resources resources(Element element, RdfaTerms terms, Context outer, boolean relates) {
        boolean isTyped = element.hasAttr("typeof");
        boolean hasProperty = element.hasAttr("property");
        String about = element.hasAttr("about")
                ? terms.resource(element.attr("about"), base).orElse(null)
                : null;
        String own = about == null && element.nameIs("html") ? base : about;
        String target = target(element, terms);
        if (relates || (hasProperty && !element.hasAttr("content") && !element.hasAttr("datatype"))) {
            String subject = own == null ? outer.object() : own;
            if (isTyped && own == null) {
                String typed = target == null ? blank() : target;
                return new Resources(subject, typed, typed);
            }
            return new Resources(subject, relates ? target : null, isTyped ? own : null);
        }
        String subject = about != null ? about : target != null ? target : own;
        if (subject == null && isTyped && !element.nameIs("head") && !element.nameIs("body")) {
            subject = blank();
        } else if (subject == null && (isTyped || hasProperty)) {
            subject = outer.object();
        }
        return new Resources(subject, null, isTyped ? subject : null);
    }

    private @Nullable String target(Element element, RdfaTerms terms) {
        String address = element.hasAttr("href") ? "href" : "src";
        Optional<String> resource =
                element.hasAttr("resource") ? terms.resource(element.attr("resource"), base) : Optional.empty();
        String target =
                resource.orElseGet(() -> element.hasAttr(address) ? Iris.resolve(base, element.attr(address)) : null);
        graph.spend(target == null ? 0 : base.length() + target.length());
        return target;
    }

    private Optional<MarkupValue> value(Element element, RdfaTerms terms, boolean relates, @Nullable String typed) {
        boolean isTime = element.hasAttr("datetime") || element.nameIs("time");
        if (!element.hasAttr("content") && !element.hasAttr("datatype") && !isTime) {
            if (typed != null && !element.hasAttr("about")) {
                return Optional.of(graph.item(typed, element));
            }
            String target = relates ? null : target(element, terms);
            if (target != null) {
                return Optional.of(reference(target, element));
            }
        }
        String attribute = element.hasAttr("content") ? "content" : "datetime";
        boolean isShown = !element.hasAttr(attribute);
        return (isShown ? graph.textOf(element) : Optional.of(element.attr(attribute))).map(text -> {
            String datatype = element.hasAttr("datatype")
                    ? expand(element.attr("datatype"), terms).stream()
                            .findFirst()
                            .orElse("")
                    : isTime ? ItemGraph.timeDatatype(text) : "";
            return new Literal(text, datatype, datatype.isEmpty() ? terms.language() : "", isShown);
        });
    }

    private void relate(String subject, List<Hanging> relations, String object, Element element) {
        for (Hanging relation : relations) {
            String from = relation.isReverse() ? object : subject;
            String to = relation.isReverse() ? subject : object;
            graph.add(graph.item(from, element), relation.property(), reference(to, element));
        }
    }

    private MarkupValue reference(String id, Element element) {
        boolean isItem = id.startsWith("_:") || element.hasAttr("typeof") || element.hasAttr("about");
        return isItem
                ? graph.item(id, element)
                : new Link(id, graph.textOf(element).orElse(""));
    }

    private List<String> expand(String names, RdfaTerms terms) {
        List<String> iris = new ArrayList<>();
        for (String name : Iris.tokens(names)) {
            terms.expand(name).ifPresent(iri -> {
                graph.spend(iri.length());
                iris.add(iri);
            });
        }
        return iris;
    }

    /** A label that no attribute gives, since it ends in a space. */
    private String blank() {
        return "_:" + blanks++ + " ";
    }

    /** Gives each item the properties of the patterns that it names with {@code rdfa:copy}, and drops those. */
    private void copyPatterns(Document document) {
        String copy = RdfaTerms.RDFA + "copy";
        String patternType = RdfaTerms.RDFA + "Pattern";
        Set<MarkupItem> used = new LinkedHashSet<>();
        for (MarkupItem item : List.copyOf(graph.items())) {
            Deque<MarkupValue> pending = new ArrayDeque<>(item.properties.get(copy));
            Set<MarkupItem> seen = new HashSet<>(List.of(item));
            while (!item.types.contains(patternType) && !pending.isEmpty()) {
                MarkupValue value = pending.remove();
                graph.spend(10);
                MarkupValue named = value instanceof Link link ? graph.item(link.url(), document) : value;
                if (named instanceof MarkupItem pattern && pattern.types.contains(patternType) && seen.add(pattern)) {
                    used.add(pattern);
                    item.properties.remove(copy, value);
                    pending.addAll(pattern.properties.get(copy));
                    pattern.types.stream()
                            .filter(type -> !type.equals(patternType))
                            .forEach(type -> graph.addType(item, type));
                    pattern.properties.entries().stream()
                            .filter(entry -> !entry.getKey().equals(copy))
                            .forEach(entry -> graph.add(item, entry.getKey(), entry.getValue()));
                }
            }
        }
        graph.items().removeIf(used::contains);
    }
}
