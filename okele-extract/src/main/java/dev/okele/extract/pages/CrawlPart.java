package dev.okele.extract.pages;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.netpreserve.jwarc.WarcTargetRecord;

/**
 * Reads some files of a crawl that is spread over machines. A revisit's original may be in another part, so the two passes
 * that {@link CrawledPage#read} makes are offered separately, and the caller joins their results.
 */
public final class CrawlPart {
    private CrawlPart() {}

    /**
     * The first pass: every page but those of revisits. Close the stream.
     *
     * @param revisits is given the latest revisit of each address, by the time that the stream ends
     */
    public static Stream<CrawledPage> pages(Path path, long firstNumber, Consumer<Revisit> revisits) {
        Revisits handedOn = new Revisits() {
            @Override
            boolean startSecondPass() {
                return false;
            }

            @Override
            List<SkippedPage> withoutOriginal() {
                unresolved().forEach(revisits);
                return List.of();
            }
        };
        return CrawledPage.read(path, handedOn, firstNumber);
    }

    /**
     * The second pass, over WARC files alone: each page once for each of its wanted {@linkplain Revisit#originalKeys
     * keys}, with that key in place of its address. Close the stream.
     */
    public static Stream<CrawledPage> originals(Path path, long firstNumber, Predicate<String> isWanted) {
        Revisits byKey = new Revisits() {
            @Override
            boolean isSecondPass() {
                return true;
            }

            @Override
            List<RawPage> copiesOf(WarcTargetRecord record, PageReader reader) throws IOException {
                List<String> keys = keysOf(record).filter(isWanted).toList();
                RawPage original = keys.isEmpty() ? null : reader.read(record);
                return original == null
                        ? List.of()
                        : keys.stream()
                                .map(key -> new Revisit(key, record.date(), List.of()).copyOf(original))
                                .toList();
            }
        };
        return CrawledPage.read(path, byKey, firstNumber);
    }
}
