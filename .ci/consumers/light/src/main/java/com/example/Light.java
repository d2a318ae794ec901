package com.example;

import dev.okele.Okele;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.learn.Training;
import dev.okele.core.page.PageSource;
import dev.okele.core.value.Value;
import dev.okele.extract.pages.PageIndex;
import dev.okele.graph.gnn.Device;
import dev.okele.graph.gnn.Gnn;
import dev.okele.graph.gnn.GnnModel;
import dev.okele.graph.rdf.RdfKnowledgeBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Enriches one entity, then trains and scores a wide network, without ND4J. Takes a knowledge base, pages and an id. */
public final class Light {
    private static final int KINDS = 30;
    private static final int PROPERTIES_OF_A_KIND = 40;

    public static void main(String[] arguments) throws IOException {
        KnowledgeBase kb = RdfKnowledgeBase.load(Path.of(arguments[0]));
        try (PageSource pages = PageIndex.open(Path.of(arguments[1]))) {
            Okele.enricher(kb, pages)
                    .learn()
                    .enrich(kb.entity(arguments[2]))
                    .facts()
                    .forEach(fact -> System.out.println(fact.property() + " = " + fact.value()));
        }

        // With this many properties, the dense products would run on ND4J if it were there.
        List<Entity> parts = IntStream.range(0, 10 * KINDS)
                .mapToObj(number -> part("part" + number, number % KINDS, PROPERTIES_OF_A_KIND))
                .toList();
        GnnModel model = Gnn.builder().epochs(3).build().learn(Training.of(MemoryKnowledgeBase.of(parts)));
        Entity sparse = part("new", 7, 3);
        System.out.println("alone: " + model.predict(sparse).get(0).property());
        System.out.println("in a batch: " + model.predictAll(List.of(sparse), Device.AUTO).get(0).get(0).property());
    }

    private static Entity part(String id, int kind, int properties) {
        Entity.Builder part = Entity.builder(id).type("Part");
        for (int property = 0; property < properties; property++) {
            part.fact("kind" + kind + "-" + property, Value.text("yes"));
        }
        return part.build();
    }
}
