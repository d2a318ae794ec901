package dev.okele.graph.evaluate;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.KnowledgeBaseView;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A view of a knowledge base without some properties of some entities. Other entities' links to those go too, since an
 * inverse fact would give a hidden one away.
 */
record LeaveOutKnowledgeBase(KnowledgeBase whole, Map<String, Set<String>> hidden) implements KnowledgeBaseView {
    @Override
    public Entity visible(Entity entity) {
        Map<String, List<Value>> facts = new HashMap<>(entity.facts());
        facts.keySet().removeAll(hidden.getOrDefault(entity.id(), Set.of()));
        facts.replaceAll((property, values) -> values.stream()
                .filter(value -> !(value instanceof EntityValue link && hidden.containsKey(link.id())))
                .toList());
        return entity.withFacts(facts);
    }
}
