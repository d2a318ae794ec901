package dev.okele.examples.enrich;

import dev.okele.Okele;
import dev.okele.core.enrich.Enricher;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A knowledge base and a page source of one's own, over plain collections, with ids that are not IRIs. */
public final class OwnStores {
    private record Tea(String sku, String name, String origin, int steepSeconds) {}

    private static final List<Tea> CATALOGUE = List.of(
            new Tea("T1", "Amber Dawn", "Velm", 180),
            new Tea("T2", "Brook Mist", "Osk", 90),
            new Tea("T3", "Cinder Leaf", "Tarn Isle", 240),
            new Tea("T4", "Dew Needle", "Osk", 120));

    private static final Map<String, String> SHOP = Map.of(
            "Amber Dawn", "Grown in: Velm<br>Brew for: 3 min",
            "Brook Mist", "Grown in: Osk<br>Brew for: 1 min 30 s",
            "Cinder Leaf", "Grown in: Tarn Isle<br>Brew for: 4 min",
            "Dew Needle", "Grown in: Osk<br>Brew for: 2 min",
            "Ember Pearl", "Grown in: Harrow Vale<br>Brew for: 5 min");

    private OwnStores() {}

    /** The same three methods would wrap a SQL table. */
    private static final class Catalogue implements KnowledgeBase {
        @Override
        public Optional<Entity> find(String id) {
            return entities().filter(tea -> tea.id().equals(id)).findFirst();
        }

        @Override
        public Stream<Entity> entities() {
            return CATALOGUE.stream()
                    .map(tea -> Entity.builder(tea.sku())
                            .label(tea.name())
                            .type("tea")
                            .fact("origin", Value.text(tea.origin()))
                            .fact("steepTime", Value.quantity(Integer.toString(tea.steepSeconds()), "s"))
                            .build());
        }

        @Override
        public List<Entity> named(String name) {
            return entities().filter(tea -> tea.label().equalsIgnoreCase(name)).toList();
        }
    }

    public static void main(String[] arguments) {
        run(System.out);
    }

    static void run(PrintStream out) {
        Map<String, Page> pages = new HashMap<>();
        SHOP.forEach((name, details) -> pages.put(
                name,
                Page.of("https://teashop.example/" + name.replace(' ', '-'), "<h1>" + name + "</h1><p>" + details)));
        PageSource shop = tea -> Stream.ofNullable(pages.get(tea.label())).toList();

        Enricher enricher = Okele.enricher(new Catalogue(), shop).learn();

        // This tea is in no knowledge base.
        Entity arrival = Entity.builder("T5").label("Ember Pearl").type("tea").build();
        enricher.enrich(arrival).facts().forEach(fact -> out.println(fact.property() + " = " + fact.value()));
    }
}
