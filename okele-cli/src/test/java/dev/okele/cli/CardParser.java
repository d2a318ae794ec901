package dev.okele.cli;

import com.google.common.base.Splitter;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageContentBuilder;
import dev.okele.core.page.PageParser;
import java.util.List;
import java.util.Set;

/** A user's own format: blocks between empty lines, each a heading, "label = value" lines, a table, or prose. */
public final class CardParser implements PageParser {
    @Override
    public PageContent parse(Page page) {
        PageContentBuilder content = PageContent.builder();
        for (String block : Splitter.on("\n\n").trimResults().split(new String(page.bytes(), page.charset()))) {
            if (block.startsWith("# ")) {
                content.heading(block.substring(2));
            } else if (block.contains(" = ")) {
                Splitter.on('\n').withKeyValueSeparator(" = ").split(block).forEach(content::field);
            } else if (block.contains(";")) {
                List<List<String>> rows =
                        block.lines().map(Splitter.on(';')::splitToList).toList();
                content.table(rows.get(0), rows.subList(1, rows.size()));
            } else {
                content.passage(block);
            }
        }
        return content.build();
    }

    @Override
    public Set<String> extensions() {
        return Set.of("card");
    }
}
