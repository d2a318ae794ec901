package dev.okele.extract.text;

import dev.okele.core.InputException;
import dev.okele.core.claim.Claim;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.store.Data;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Internal: stands in for a language model's reader where a saved model is loaded without one. It reads nothing. */
public final class AbsentReader implements ValueExtractor {
    public static final String NAME = "llm-reader";

    private static final Logger LOG = LoggerFactory.getLogger(AbsentReader.class);

    /** It keeps what was measured of the reader, for when the model is saved again. */
    private record Silent(Data saved) implements Model {
        @Override
        public List<Claim> extract(Request request) {
            return List.of();
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model learn(Training training) {
        throw new InputException("the extractor " + NAME + " needs a language model to read with");
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Data.class, model -> ((Silent) model).saved(), (saved, training) -> {
            LOG.warn("The model was learned with a chat model; without it, values in running text may stay unread");
            return new Silent(saved);
        }));
    }
}
