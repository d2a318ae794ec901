package dev.okele.extract.text;

import static dev.okele.extract.grammar.FeatureHasher.MANY;

import dev.okele.core.kb.Entity;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Quantity;
import dev.okele.extract.grammar.FeatureHasher;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.Map;

/** Describes a mention by hashed features: its value and its place on the page, and what its language's grammar adds. */
final class MentionFeatures {
    /** Past these, a long page has mostly turned to other things than its topic's own facts. */
    private static final int OPENING_SENTENCES = 50;

    private MentionFeatures() {}

    /** {@code rank} is how many bags of this type come before its own on the page. */
    static int[] of(Entity topic, Bag bag, ProseMention mention, int rank) {
        int topicClass = topic.types().hashCode();
        FeatureHasher features = new FeatureHasher(mention.phrase().kind(), bag.type(), topicClass);
        addValue(features, bag, mention.phrase(), topicClass);
        mention.addFeatures(features);
        int sentence = Math.min(mention.sentence(), MANY);
        features.add("sentence", sentence);
        if (mention.sentence() >= OPENING_SENTENCES) {
            features.add("late", features.type());
        }
        features.add("sentence, class and type", sentence, features.classAndType());
        features.add("rank", Math.min(rank, MANY), features.classAndType());
        features.add("mentions", Math.min(bag.mentions().size(), MANY));
        return features.build();
    }

    private static void addValue(FeatureHasher features, Bag bag, ValuePhrase phrase, int topicClass) {
        features.add("type", features.type());
        features.add("class and type", topicClass, features.type());
        features.add("length", Math.min(phrase.length(), MANY), features.type());
        if (phrase.value() instanceof Quantity quantity) {
            features.add("unit", quantity.unit().symbol().hashCode());
            features.add(
                    "size", quantity.amount().precision() - quantity.amount().scale());
        } else if (phrase.value() instanceof DateValue date) {
            features.add("precision", date.precision().name().hashCode(), date.year() / 1000);
        } else {
            features.add("familiar", Math.min(2, bag.uses().size()), features.type());
            bag.uses().entrySet().stream()
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .limit(MANY)
                    .forEachOrdered(use -> {
                        features.add("value of", use.getKey().hashCode());
                        features.add(
                                "class and value of", topicClass, use.getKey().hashCode());
                    });
        }
    }
}
