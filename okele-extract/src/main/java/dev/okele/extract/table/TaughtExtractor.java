package dev.okele.extract.table;

import dev.okele.core.InputException;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import java.util.Optional;

/** Internal: loads the rules that a language model taught, so that a saved model needs neither that nor {@code okele-llm}. */
public final class TaughtExtractor implements ValueExtractor {
    public static final String NAME = "llm-teacher";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model learn(Training training) {
        throw new InputException("the extractor " + NAME + " needs a language model to learn from");
    }

    @Override
    public boolean learnsFromProvisionalFacts() {
        return true;
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(
                Codec.of(TaughtRules.Stored.class, model -> ((TaughtRules) model).stored(), TaughtRules::new));
    }
}
