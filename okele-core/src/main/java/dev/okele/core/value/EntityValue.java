package dev.okele.core.value;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import dev.okele.core.BoundedMemo;
import java.nio.charset.StandardCharsets;

/**
 * A link to an entity.
 *
 * @param label its name; empty where the knowledge base has none
 * @param isNew whether the knowledge base lacks the entity, so that the id was made by {@link #mint}
 * @param type the class that a new entity's source suggests, for when its property has no range; else empty
 */
public record EntityValue(String id, String label, boolean isNew, String type) implements Value {
    private static final String NEW_ID_PREFIX = "urn:okele:entity:";

    /** Learning reads each name many times. */
    private static final BoundedMemo<String, String> NEW_IDS = new BoundedMemo<>(
            2_000_000,
            (key, id) -> 100 + key.length(),
            key -> NEW_ID_PREFIX
                    + Hashing.sha256()
                            .hashString(key, StandardCharsets.UTF_8)
                            .toString()
                            .substring(0, 24));

    public EntityValue {
        checkArgument(!id.isBlank(), "an entity needs an id");
    }

    public EntityValue(String id, String label, boolean isNew) {
        this(id, label, isNew, "");
    }

    /** A new entity. Its id is a hash of its class and normalised name, so every run and machine makes the same one. */
    public static EntityValue mint(String range, String name) {
        return new EntityValue(NEW_IDS.get(range + '\n' + Names.key(name)), name, true);
    }

    /** This link with a suggested class. The id stays, so sources that suggest none still mean the same entity. */
    public EntityValue withType(String suggested) {
        return new EntityValue(id, label, isNew, suggested);
    }

    /** Whether it is a bare web address, which stands for the page there and has no name. */
    public boolean isAddress() {
        return label.isEmpty() && Identifiers.isWebAddress(id);
    }

    @Override
    public Kind kind() {
        return Kind.ENTITY;
    }

    @Override
    public String lexical() {
        return id;
    }

    @Override
    public String toString() {
        return label.isEmpty() ? id : label;
    }
}
