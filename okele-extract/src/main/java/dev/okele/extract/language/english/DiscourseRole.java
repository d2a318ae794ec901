package dev.okele.extract.language.english;

/** Whom a part of a sentence speaks of. Saved models hold features of these names. */
enum DiscourseRole {
    /** The topic's own name, or a short form of it. */
    NAME,
    /** The topic is the subject: by name, pronoun or description. */
    SUBJECT,
    /** The subject belongs to the topic: "its headquarters". */
    POSSESSED,
    /** The topic is the object: "Petra founded it in 1964". */
    OBJECT,
    /** A name that is the subject. It may be a value, though what is said of it is not. */
    AGENT,
    /** The subject is neither the topic nor another name. */
    UNCLEAR,
    /** A remark straight after another name, which may be about either. */
    ASIDE,
    /** Something else is spoken of. */
    NEIGHBOUR;

    boolean mayStateValue() {
        return this != NAME && this != NEIGHBOUR;
    }
}
