package dev.okele.graph.gnn;

import java.util.List;

/** The ways in which two entities can be alike. The first three are the paper's. */
enum SimilarityAspect {
    /** Equation 1. */
    TYPE,
    /** Equation 2. */
    PROPERTY,
    /** Equation 3. */
    VALUE,
    /** The words of the label, which often show a kind of thing that has no class: "HMS", "Primary School". */
    NAME,
    /** A property with its value, or with something coarser such as the value's decade. */
    TRAIT;

    static final List<SimilarityAspect> ALL = List.of(values());

    /** The weight, by inverse frequency, of a term that {@code holders} of {@code entities} have. */
    float weight(int entities, int holders) {
        double rarity = (double) entities / holders;
        return (float)
                switch (this) {
                    case TYPE -> rarity;
                    case PROPERTY -> 1;
                    case VALUE, NAME, TRAIT -> Math.log(rarity);
                };
    }
}
