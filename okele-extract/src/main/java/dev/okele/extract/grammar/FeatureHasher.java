package dev.okele.extract.grammar;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/**
 * Collects the hashed features of one mention. A saved model's weights are indexed by these hashes, so a feature's name
 * and values never change.
 */
public final class FeatureHasher {
    /** Counts, lengths and places from this one on are alike. */
    public static final int MANY = 4;

    private int[] hashes = new int[64];
    private int size;
    private final boolean isWords;
    private final int type;
    private final int topicClass;

    /** For a value of this kind and type, on a page about an entity whose classes have the hash {@code topicClass}. */
    public FeatureHasher(ValuePhrase.Kind kind, CoarseType type, int topicClass) {
        this.isWords = kind.isWords();
        this.type = (isWords ? type.name() : kind.name()).hashCode();
        this.topicClass = topicClass;
    }

    /** The hash of the value's type. */
    public int type() {
        return type;
    }

    /** That of the value's type together with the topic's classes. */
    public int classAndType() {
        return mix(topicClass, type);
    }

    public void add(String name, int value) {
        add(name, value, 0);
    }

    /** Words and figures share no weights: "in" means something else before each. */
    public void add(String name, int first, int second) {
        hashes = Ints.ensureCapacity(hashes, size + 1, size);
        hashes[size++] = mix(mix(mix(name.hashCode(), isWords ? 1 : 0), first), second);
    }

    public int[] build() {
        return Arrays.copyOf(hashes, size);
    }

    /** One hash for two. */
    public static int mix(int first, int second) {
        int mixed = (first * 0x9E3779B1 + second) * 0x85EBCA6B;
        return mixed ^ (mixed >>> 15);
    }
}
