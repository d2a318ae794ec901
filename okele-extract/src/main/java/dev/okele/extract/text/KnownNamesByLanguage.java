package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/** The {@link KnownNames} of each language, collected when a page in it is first read. Thread-safe. */
final class KnownNamesByLanguage {
    private final List<Entity> read;
    private final List<Entity> all;
    private final KnowledgeBase kb;
    private final ConcurrentMap<String, Supplier<KnownNames>> byCode = new ConcurrentHashMap<>();

    /** The parameters are those of {@link KnownNames}. */
    KnownNamesByLanguage(List<Entity> read, List<Entity> all, KnowledgeBase kb) {
        this.read = read;
        this.all = all;
        this.kb = kb;
    }

    KnownNames in(Language language) {
        return byCode.computeIfAbsent(
                        language.code(), code -> Suppliers.memoize(() -> new KnownNames(read, all, kb, language)))
                .get();
    }

    List<String> examplesRead() {
        return read.stream().map(Entity::id).toList();
    }
}
