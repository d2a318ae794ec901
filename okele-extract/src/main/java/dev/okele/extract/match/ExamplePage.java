package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Page;
import java.util.Map;
import java.util.function.Supplier;

/** An example and a page that has its name. Equal only to itself. Thread-safe. */
final class ExamplePage {
    private final Entity entity;
    private final Page page;
    private final Supplier<Map<String, Boolean>> stated;

    ExamplePage(Entity entity, Page page, PageFacts facts) {
        this.entity = entity;
        this.page = page;
        this.stated = Suppliers.memoize(() -> facts.on(page, entity));
    }

    Entity entity() {
        return entity;
    }

    Page page() {
        return page;
    }

    /** The example's {@linkplain PageFacts#on facts on the page}. Every step of learning asks for them, and the page is searched once. */
    Map<String, Boolean> stated() {
        return stated.get();
    }

    double statedShare() {
        return stated().values().stream()
                .mapToInt(isStated -> isStated ? 1 : 0)
                .average()
                .orElse(0);
    }

    boolean statesMoreThanName() {
        return PageFacts.statesMoreThanName(stated(), entity);
    }

    double evidence(FactRates rates) {
        return PageFacts.evidence(stated(), rates);
    }
}
