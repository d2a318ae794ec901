package dev.okele.curation;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.okele.core.Secrets;
import dev.okele.core.claim.Evidence;
import dev.okele.core.page.Region;
import dev.okele.core.value.Names;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jsoup.select.NodeTraversor;

/** Finds the words around a value, in the parts of pages that are about its entity. */
final class Excerpts {
    private static final int CONTEXT = 90;
    private static final int LONGEST_HEADING = 40;
    private static final int MAX_PLACES = 50;
    private static final Set<String> UNSEEN = Set.of("head", "template", "noscript");
    private static final Set<String> CELLS = Set.of("td", "th");
    private static final Set<String> HEADINGS = Set.of("h1", "h2", "h3", "h4", "h5", "h6", "dt", "caption");

    record Excerpt(String before, String value, String after) {}

    private record Line(String heading, String text) {}

    private final ListMultimap<String, Region> regions;
    private final Map<String, List<Line>> lines = new HashMap<>();

    Excerpts(List<Region> regions) {
        this.regions = Multimaps.index(regions, region -> region.page().url());
    }

    /** Evidence does not say where its text stood, so of several places the one that is most like its rule is taken. */
    Excerpt of(Evidence evidence, String property, String value) {
        String stated = squeezed(evidence.stated());
        int inside =
                value.isEmpty() || stated.length() <= value.length() + LONGEST_HEADING / 2 ? -1 : find(stated, value);
        if (inside >= 0) {
            return around("", stated, inside, value.length());
        }
        Set<String> cues = new HashSet<>(Names.words(property + " " + evidence.pattern()));
        return linesOf(evidence.url()).stream()
                .filter(line -> !stated.isEmpty() && find(line.text(), stated) >= 0)
                .limit(MAX_PLACES)
                .map(line -> around(line.heading(), line.text(), find(line.text(), stated), stated.length()))
                .max(Comparator.comparingLong(found -> Names.words(found.before() + " " + found.after()).stream()
                        .distinct()
                        .filter(cues::contains)
                        .count()))
                .orElse(new Excerpt("", stated, ""));
    }

    private static Excerpt around(String heading, String text, int at, int length) {
        String before = text.substring(0, at);
        String after = text.substring(at + length);
        if (before.length() > CONTEXT) {
            before = "…" + before.substring(before.length() - CONTEXT).replaceFirst("^\\S*(?= )|^\\p{Cs}", "");
        } else if (before.isEmpty() && !heading.isEmpty()) {
            before = heading + " › ";
        }
        return new Excerpt(
                before,
                text.substring(at, at + length),
                after.length() > CONTEXT
                        ? after.substring(0, CONTEXT).replaceFirst(" \\S*$|\\p{Cs}$", "") + " …"
                        : after);
    }

    /** The first place that is not inside a longer number or Latin word. */
    private static int find(String text, String wanted) {
        for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
            if (!joins(text, at) && !joins(text, at + wanted.length())) {
                return at;
            }
        }
        return -1;
    }

    private static boolean joins(String text, int at) {
        CharMatcher digits = CharMatcher.inRange('0', '9');
        CharMatcher letters = CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
        return at > 0
                && at < text.length()
                && Stream.of(digits, letters).anyMatch(kind -> kind.matchesAllOf(text.subSequence(at - 1, at + 1)));
    }

    private List<Line> linesOf(String url) {
        return lines.computeIfAbsent(url, unused -> {
            Reader reader = new Reader();
            try {
                regions.get(url).forEach(region -> NodeTraversor.filter(reader, region.element()));
            } catch (UncheckedIOException unreadable) {
                return List.of();
            }
            reader.endLine();
            return reader.read;
        });
    }

    private static String squeezed(String text) {
        return CharMatcher.whitespace().trimAndCollapseFrom(text, ' ');
    }

    /** Makes a line of each block, and one of each table row. */
    private static final class Reader implements NodeFilter {
        private final List<Line> read = new ArrayList<>();
        private final StringBuilder line = new StringBuilder();
        private String heading = "";

        @Override
        public FilterResult head(Node node, int depth) {
            if (node instanceof TextNode text) {
                line.append(text.text());
            } else if (UNSEEN.contains(node.normalName())) {
                return FilterResult.SKIP_ENTIRELY;
            } else if (CELLS.contains(node.normalName()) || node.nameIs("br")) {
                line.append(CharMatcher.whitespace().matchesAllOf(line) ? "" : " · ");
            } else if (node instanceof Element element && element.isBlock()) {
                endLine();
            }
            return FilterResult.CONTINUE;
        }

        @Override
        public FilterResult tail(Node node, int depth) {
            if (node instanceof Element element && element.isBlock() && !CELLS.contains(node.normalName())) {
                String text = endLine();
                heading =
                        HEADINGS.contains(node.normalName()) ? (text.length() <= LONGEST_HEADING ? text : "") : heading;
            }
            return FilterResult.CONTINUE;
        }

        private String endLine() {
            String text = Secrets.stripAll(squeezed(line.toString()));
            line.setLength(0);
            if (!text.isEmpty()) {
                read.add(new Line(heading, text));
            }
            return text;
        }
    }
}
