package dev.okele.extract.web;

import dev.okele.core.kb.KnowledgeBase;
import dev.okele.extract.search.Client;
import dev.okele.extract.search.Hit;
import dev.okele.extract.search.Query;
import dev.okele.extract.search.Search;
import java.util.List;

/** The pages that a knowledge base links an entity to. Like any hit, they may not be at a private address. */
record KnowledgeBaseLinks(KnowledgeBase kb) implements Search {
    @Override
    public List<Hit> find(Query query, Client client) {
        return kb.links(query.entity()).stream().map(Hit::of).toList();
    }

    @Override
    public Scope scope() {
        return Scope.ENTITY;
    }
}
