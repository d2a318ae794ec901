package dev.okele.extract.match;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The short texts and link targets of a page: what a knowledge base may be asked about it. */
final class PagePhrases {
    private static final Page.View<List<String>> VIEW = page -> collect(page.content());
    private static final Splitter ITEMS =
            Splitter.on(CharMatcher.anyOf(",;|•·():")).trimResults().omitEmptyStrings();
    private static final int LONGEST = 80;
    private static final int MOST = 3000;

    private PagePhrases() {}

    static List<String> of(Page page) {
        return page.view(VIEW);
    }

    private static List<String> collect(PageContent page) {
        Stream<String> texts = Stream.concat(
                        page.text().lines(), page.hiddenText().lines())
                .flatMap(line ->
                        Stream.concat(Stream.of(line), ITEMS.splitToStream(line).limit(MOST)))
                .filter(phrase -> phrase.length() <= LONGEST && Names.hasLetter(phrase));
        Stream<String> links = new TreeMap<>(page.links())
                .entrySet().stream().flatMap(link -> Stream.of(link.getKey(), link.getValue()));
        return Stream.concat(texts.distinct().limit(MOST), links.limit(MOST))
                .distinct()
                .toList();
    }
}
