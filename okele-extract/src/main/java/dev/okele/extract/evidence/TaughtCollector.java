package dev.okele.extract.evidence;

import dev.okele.core.store.Data;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Vertical;
import java.util.List;
import java.util.Optional;

/** A collector that reads pages by what the given triples have taught. */
abstract class TaughtCollector implements EvidenceCollector {
    private record Taught(TaughtCollector collector, Roles roles, Vertical vertical) implements SentenceModel {
        @Override
        public List<Finding> collect(Question question) {
            return collector.collect(question, roles, vertical);
        }
    }

    abstract List<Finding> collect(Question question, Roles roles, Vertical vertical);

    @Override
    public Model learn(Vertical vertical) {
        return new Taught(this, Roles.of(vertical), vertical.withoutPages());
    }

    @Override
    public Optional<Data> save(Model model) {
        return Optional.of(Data.of(Roles.class, ((Taught) model).roles()));
    }

    @Override
    public Model load(Data saved, Vertical vertical) {
        return new Taught(this, saved.as(Roles.class), vertical);
    }
}
