package dev.okele.extract.match;

import com.google.common.base.CharMatcher;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Brackets;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A web address, cut so that two can be told to be one page, or the pages of two things in one register. */
record PageAddress(String site, List<String> steps) {
    /** Empty for what is no address with a host. */
    static Optional<PageAddress> of(String url) {
        if (!Sites.isUrl(url)) {
            return Optional.empty();
        }
        int fragment = url.indexOf('#');
        int end = fragment < 0 ? url.length() : fragment;
        List<String> parts = new ArrayList<>();
        for (int start = url.indexOf("//"), at = start; at <= end; at++) {
            if (at == end || url.charAt(at) == '/' || url.charAt(at) == '?' || url.charAt(at) == '&') {
                if (at > start) {
                    parts.add(decoded(url.substring(start, at)));
                }
                start = at + 1;
            }
        }
        List<String> steps = List.copyOf(parts.subList(Math.min(1, parts.size()), parts.size()));
        String site = Sites.of(url);
        // Wikidata has an item's id and its page under two paths.
        return Optional.of(new PageAddress(
                site, site.equals("wikidata.org") && !steps.isEmpty() ? List.of(steps.get(steps.size() - 1)) : steps));
    }

    /** Whether it is the other, or a page under one that ends in a code. A site's home page has every page under it. */
    boolean isWithin(PageAddress other) {
        return site.equals(other.site)
                && (steps.equals(other.steps)
                        || (steps.size() > other.steps.size()
                                && !other.steps.isEmpty()
                                && steps.subList(0, other.steps.size()).equals(other.steps)
                                && Codes.in(other.steps.get(other.steps.size() - 1))
                                        .findAny()
                                        .isPresent()));
    }

    /** Whether the two differ only in the step that tells one thing from another: a code, or a name with its qualifier. */
    boolean isSiblingOf(PageAddress known, NameMatcher names) {
        if (!site.equals(known.site) || steps.size() != known.steps.size()) {
            return false;
        }
        int[] differing = IntStream.range(0, steps.size())
                .filter(at -> !steps.get(at).equalsIgnoreCase(known.steps.get(at)))
                .toArray();
        if (differing.length != 1) {
            return false;
        }
        String own = steps.get(differing[0]);
        String other = known.steps.get(differing[0]);
        CharMatcher digits = CharMatcher.inRange('0', '9');
        return digits.collapseFrom(own, '#').equals(digits.collapseFrom(other, '#'))
                || (!Brackets.inside(own + other).isEmpty()
                        && names.compare(NameKeys.inAddress(other)) != NameMatcher.Likeness.OTHER);
    }

    private static String decoded(String step) {
        try {
            return step.indexOf('%') < 0 ? step : URLDecoder.decode(step, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return step;
        }
    }
}
