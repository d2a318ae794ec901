package dev.okele.extract.parse.outline;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.ImmutableIntArray;
import dev.okele.core.page.Sites;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Tag;

/** Where the links of a page lead, by their text. Immutable. */
public final class Links {
    private static final int LONGEST_TEXT = 100;
    private static final int END = 1;
    private static final int TARGET = 2;
    private static final int WIDTH = 3;

    private static final Set<String> GENERIC_ENDINGS =
            Set.of("ai", "co", "io", "tv", "fm", "cc", "ws", "nu", "tk", "ag", "vc", "bz", "gd", "ms");

    private static final Pattern OTHER_SCHEME =
            Pattern.compile("(?i)(?!https?:|ftp:|file:|mailto:)[a-z][a-z0-9+.-]*+:");
    private static final String ANY_NAME = "name";

    private final Map<String, String> folders = new ConcurrentHashMap<>();
    private final String base;

    /** For each link in order of its end: where its text starts and ends, and where its target ends in {@link #written}. */
    private final int[] links;

    /** The targets as the page has them, one after another. */
    private final String written;

    private final Supplier<Map<String, String>> targets;
    private final Supplier<Set<String>> sites = Suppliers.memoize(this::findSites);

    static final class Builder {
        private final ImmutableIntArray.Builder links = ImmutableIntArray.builder();
        private final StringBuilder written = new StringBuilder();

        void add(int start, int end, String target) {
            if (start < end && end - start <= LONGEST_TEXT && !target.isEmpty() && target.charAt(0) != '#') {
                links.add(start).add(end).add(written.append(target).length());
            }
        }

        Links build(String text, String base) {
            return new Links(text, base, links.build().toArray(), written.toString());
        }
    }

    private Links(String text, String base, int[] links, String written) {
        this.base = base;
        this.links = links;
        this.written = written;
        this.targets = Suppliers.memoize(() -> byText(text));
    }

    private Map<String, String> byText(String text) {
        Map<String, String> byText = Maps.newHashMapWithExpectedSize(links.length / WIDTH);
        for (int link = 0; link < links.length; link += WIDTH) {
            // A text that leads to two places tells nothing.
            byText.merge(
                    text.substring(links[link], links[link + END]).replace('\n', ' '),
                    targetOf(link),
                    (first, second) -> first.equals(second) ? first : "");
        }
        return byText;
    }

    private String targetOf(int link) {
        return written.substring(link == 0 ? 0 : links[link - WIDTH + TARGET], links[link + TARGET]);
    }

    /** The target of the link that is this span; or else the only one that the text has anywhere on the page. */
    public Optional<String> target(String text, Span span) {
        int link = firstEndingAfter(span.end() - 1);
        String target = link < links.length && links[link] == span.start() && links[link + END] == span.end()
                ? targetOf(link)
                : targets.get().getOrDefault(text, "");
        return target.isEmpty() ? Optional.empty() : Optional.of(absolute(target));
    }

    public List<String> within(Span span) {
        return endingIn(span, link -> absolute(targetOf(link)));
    }

    public List<Span> spansWithin(Span span) {
        return endingIn(span, link -> new Span(links[link], links[link + END]));
    }

    private <T> List<T> endingIn(Span span, IntFunction<T> reader) {
        List<T> found = new ArrayList<>();
        for (int link = firstEndingAfter(span.start());
                link < links.length && links[link + END] <= span.end();
                link += WIDTH) {
            found.add(reader.apply(link));
        }
        return List.copyOf(found);
    }

    private int firstEndingAfter(int offset) {
        int low = 0;
        for (int high = links.length / WIDTH; low < high; ) {
            int middle = (low + high) >>> 1;
            if (links[middle * WIDTH + END] <= offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low * WIDTH;
    }

    /** False if no link leads to a {@linkplain Sites#of site}. It resolves no plain target. */
    public boolean mayLeadTo(String site) {
        return sites.get().contains(site);
    }

    private Set<String> findSites() {
        Set<String> found = Sets.newHashSet(Sites.of(base));
        for (int link = 0; link < links.length; link += WIDTH) {
            String target = targetOf(link);
            String address = isPlain(target, 0, 0) ? target : absolute(target);
            if (Sites.isUrl(address)) {
                found.add(Sites.of(address));
            }
        }
        return found;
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

    /** Resolving is slow, so it is done once for all the plain paths under one root, or names in one folder. */
    private String absolute(String target) {
        int root = endOfRoot(target);
        int start = root > 0 && !target.contains("/.") && isPlain(target, root, root) ? root : startOfName(target);
        if (start < 0) {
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

    /** Where the path goes on after {@code /} or {@code https://host/}; 0 if the target opens with neither. */
    private static int endOfRoot(String target) {
        int host = target.startsWith("https://") || target.startsWith("http://") || target.startsWith("//")
                ? target.indexOf('/') + 2
                : 0;
        int slash = target.indexOf('/', host);
        boolean isRoot = host == 0
                ? slash == 0
                : slash > host && target.lastIndexOf('?', slash) < 0 && target.lastIndexOf('#', slash) < 0;
        return isRoot ? slash + 1 : 0;
    }

    /** Where the last step of the path starts; -1 unless that is a plain name. */
    private static int startOfName(String target) {
        int start = 0;
        int end = 0;
        for (; end < target.length() && target.charAt(end) != '?' && target.charAt(end) != '#'; end++) {
            start = target.charAt(end) == '/' ? end + 1 : start;
        }
        return start == end
                        || target.charAt(start) == '.'
                        || target.startsWith("//", start - 2)
                        || !isPlain(target, start, end)
                ? -1
                : start;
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
        // For each address with a scheme that it lacks, Java searches the whole class path for a handler.
        if (OTHER_SCHEME.matcher(target).lookingAt()) {
            return target;
        }
        String absolute =
                new Element(Tag.valueOf("a"), base).attr("href", target).absUrl("href");
        return absolute.isEmpty() ? target : absolute;
    }

    int bytes() {
        return Integer.BYTES * links.length + written.length();
    }
}
