package dev.okele.extract.parse.outline;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Tag;

/** Where the links of a page lead, by their text. Immutable. */
public final class Links {
    private static final int LONGEST_TEXT = 100;
    private static final int BYTES_PER_LINK = 100;

    /** The order in which links are added. */
    private static final Comparator<Link> BY_END = Comparator.comparingInt(Link::end);

    private static final Set<String> GENERIC_ENDINGS =
            Set.of("ai", "co", "io", "tv", "fm", "cc", "ws", "nu", "tk", "ag", "vc", "bz", "gd", "ms");

    private static final String ANY_NAME = "name";

    private final Map<String, String> folders = new ConcurrentHashMap<>();
    private final String base;
    private final List<Link> links;
    private final Supplier<Map<String, String>> targets;

    private record Link(int start, int end, String target) {}

    static final class Builder {
        private final List<Link> links = new ArrayList<>();

        void add(int start, int end, String target) {
            if (start < end && end - start <= LONGEST_TEXT && !target.isEmpty() && target.charAt(0) != '#') {
                links.add(new Link(start, end, target));
            }
        }

        Links build(String text, String base) {
            return new Links(text, base, links);
        }
    }

    private Links(String text, String base, List<Link> links) {
        this.base = base;
        this.links = List.copyOf(links);
        this.targets = Suppliers.memoize(() -> byText(text, links));
    }

    private static Map<String, String> byText(String text, List<Link> links) {
        Map<String, String> targets = Maps.newHashMapWithExpectedSize(links.size());
        for (Link link : links) {
            // A text that leads to two places tells nothing.
            targets.merge(
                    text.substring(link.start(), link.end()).replace('\n', ' '),
                    link.target(),
                    (first, second) -> first.equals(second) ? first : "");
        }
        return targets;
    }

    /** The target of the link that is this span; or else the only one that the text has anywhere on the page. */
    public Optional<String> target(String text, Span span) {
        int at = Collections.binarySearch(links, new Link(span.start(), span.end(), ""), BY_END);
        String target = at >= 0 && links.get(at).start() == span.start()
                ? links.get(at).target()
                : targets.get().getOrDefault(text, "");
        return target.isEmpty() ? Optional.empty() : Optional.of(absolute(target));
    }

    public List<String> within(Span span) {
        return endingIn(span).map(link -> absolute(link.target())).toList();
    }

    public List<Span> spansWithin(Span span) {
        return endingIn(span).map(link -> new Span(link.start(), link.end())).toList();
    }

    private Stream<Link> endingIn(Span span) {
        int at = Collections.binarySearch(links, new Link(span.start(), span.start(), ""), BY_END);
        return links.subList(at < 0 ? -at - 1 : at, links.size()).stream()
                .takeWhile(link -> link.end() <= span.end())
                .filter(link -> link.end() > span.start());
    }

    /** The last part of the page's host in capitals, unless sites everywhere use it as a word. */
    public String country() {
        String site = Sites.of(base);
        String ending = site.substring(site.lastIndexOf('.') + 1);
        return ending.length() != 2 || GENERIC_ENDINGS.contains(ending) ? "" : ending.toUpperCase(Locale.ROOT);
    }

    public Map<String, String> targets() {
        return Maps.transformValues(Maps.filterValues(targets.get(), target -> !target.isEmpty()), this::absolute);
    }

    /** Resolving is slow, so it is done once for all the plain names in one folder. */
    private String absolute(String target) {
        int start = 0;
        int end = 0;
        for (; end < target.length() && target.charAt(end) != '?' && target.charAt(end) != '#'; end++) {
            start = target.charAt(end) == '/' ? end + 1 : start;
        }
        if (start == end
                || target.charAt(start) == '.'
                || target.startsWith("//", start - 2)
                || !isPlain(target, start, end)) {
            return resolved(target);
        }
        String folder = target.substring(0, start);
        String resolved = folders.get(folder);
        if (resolved == null) {
            resolved = resolved(folder + ANY_NAME);
            folders.put(folder, resolved);
        }
        return resolved.endsWith("/" + ANY_NAME)
                ? resolved.substring(0, resolved.length() - ANY_NAME.length()) + target.substring(start)
                : resolved(target);
    }

    private static boolean isPlain(String target, int start, int endOfName) {
        for (int at = start; at < target.length(); at++) {
            char c = target.charAt(at);
            if (c <= ' ' || c == '\\' || (c == ':' && at < endOfName)) {
                return false;
            }
        }
        return true;
    }

    private String resolved(String target) {
        String absolute =
                new Element(Tag.valueOf("a"), base).attr("href", target).absUrl("href");
        return absolute.isEmpty() ? target : absolute;
    }

    int bytes() {
        return BYTES_PER_LINK * links.size();
    }
}
