package dev.okele.extract.grammar;

/** How a noun stands to the noun for a class, from nearest to furthest. */
public enum Kinship {
    /** It is a synonym, or a wider or narrower term. */
    SAME,
    /** A dictionary lacks one of them, or the noun is no kind of thing. */
    UNKNOWN,
    /** It is another kind of thing, which loose speech may yet call so: a village and a lake. */
    OTHER,
    /** No thing is both: a game and a ship. */
    FAR
}
