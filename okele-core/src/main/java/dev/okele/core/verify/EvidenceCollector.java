package dev.okele.core.verify;

import dev.okele.core.Component;
import dev.okele.core.learn.Supplement;
import dev.okele.core.page.Page;
import dev.okele.core.store.Data;
import java.util.List;
import java.util.Optional;

/** Finds evidence for triples in one kind of place (section 3.2 of the FACTY paper). */
@FunctionalInterface
public interface EvidenceCollector extends Component {
    /** Called several times, each with some of the known subjects, so that the others can measure the evidence. */
    Model learn(Vertical vertical);

    /** What a model of this collector has learned, for {@link Verifier#save}; empty if it cannot be saved. */
    default Optional<Data> save(Model model) {
        return Optional.empty();
    }

    /**
     * A model that gives the same findings as the saved one. By default it is learned again, which suits a collector that
     * learns nothing from pages.
     *
     * @param vertical the saved one, with today's knowledge base and no questions
     */
    default Model load(Data saved, Vertical vertical) {
        return learn(vertical);
    }

    /** The immutable, thread-safe result of learning. */
    @FunctionalInterface
    interface Model {
        /** Evidence for the question's objects, and for any other value that a source plainly gives in their place. */
        List<Finding> collect(Question question);

        /** More findings, once every collector has made its own: for work that is worth its cost only where those settle nothing. */
        default Supplement<Finding> supplement(Question question, List<Finding> found) {
            return Supplement.none();
        }

        /** What this collector could not read on a page, such as a part past a limit; a short message for each. */
        default List<String> faults(Page page) {
            return List.of();
        }
    }
}
