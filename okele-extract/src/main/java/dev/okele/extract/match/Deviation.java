package dev.okele.extract.match;

/** The ways in which a heading or a page departs from a bare name over the usual fields. Each is a feature. */
enum Deviation {
    LACKS_WORDS("name lacks words"),
    WORDS_INSIDE("words inside the name"),
    /** Letters on a code: a colour, or another model. */
    SUFFIX("code has a suffix"),
    /** Letters behind a hyphen, as a part number has for its colour. */
    PART_NUMBER("code is part of a longer one"),
    /** A sequel's number, or a mark such as "Pro". */
    VARIANT("number or mark follows"),
    WORD_BEFORE("unknown word before"),
    WORD_AFTER("unknown word follows"),
    /** Unknown words that lead to the noun for the entity's class. */
    DESCRIPTION("description follows"),
    /** An unknown word where the noun that says what the thing is would stand. */
    OTHER_NOUN("tail ends in an unknown word"),
    /** Words in brackets that are not understood, and so may name another kind of thing. */
    QUALIFIER("unknown qualifier"),
    SUBTITLE("subtitle follows"),
    OTHER_PART("heading has another part"),
    SECOND_NAME("unknown second name"),
    /** The heading has some other name, and a field lists the entity's. */
    IN_FIELD("name is only listed"),
    LACKS_FIELDS("lacks the usual fields");

    final String feature;

    Deviation(String feature) {
        this.feature = feature;
    }

    /** Whether it makes another thing's name, however plainly another place of the page has the entity's. */
    boolean isDecisive() {
        return this == SUFFIX || this == VARIANT || this == SUBTITLE;
    }

    /** Whether it is what a related thing's name has, and not only a loose spelling. */
    boolean suggestsAnother() {
        return isDecisive() || this == WORD_BEFORE || this == WORD_AFTER || this == OTHER_NOUN || this == QUALIFIER;
    }
}
