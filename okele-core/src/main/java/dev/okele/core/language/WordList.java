package dev.okele.core.language;

/** The kinds of word that a {@link Language} lists. An entry is in lower case, and may be several words. */
public enum WordList {
    /** Articles, prepositions and the like. They tell languages apart, and say nothing in a label. */
    FUNCTION_WORDS,
    /** Common words that next to no other language has, and which so prove a text to be in this one. */
    MARKER_WORDS,
    /** More of its common words, which other languages may have too. */
    COMMON_WORDS,
    /** The function words that spellings of one name add or drop: "The Gambia". */
    NAME_FILLERS,
    /** Pairs such as "st saint". */
    NAME_ABBREVIATIONS,
    /** What follows a comma and is still part of the name: "Jr", "Inc". */
    NAME_SUFFIXES,
    /** What stands before the last item of a list. */
    CONJUNCTIONS,
    /** What ends a list that leaves some items out: "etc", "and others". */
    OPEN_ENDS,
    /** What says so at its start, or in its label: "such as", "selected". */
    SELECTIONS,
    /** What opens a clause that goes against the one before: "but". */
    CONTRASTS,
    /** What stands between the ends of a range, or between alternatives. */
    RANGE_WORDS,
    /** A whole value that says that there is none. One that ends in "*" may go on. */
    PLACEHOLDERS,
    /** The single words of what a page tells its reader to do: "click", "here". */
    PROMPTS,
    /** What makes the next number or date a bound: "up to", "before". */
    BOUNDS,
    /** What makes the number or date before it a bound: "or more". */
    TRAILING_BOUNDS,
    /** What says that a value is not exact: "about". */
    APPROXIMATIONS,
    /** What leads to a value and says nothing of it: "in", "on". */
    LEAD_INS,
    /** What stands beside a date that says when a number held: "as of", "census". */
    TIME_WORDS,
    /** What opens a period that has not ended. */
    SINCE,
    /** What leads to the end of a period: "until". */
    UNTIL,
    /** What may follow a value and leaves it as it is: "each", "above sea level". */
    QUALIFIERS,
    /** What a note on someone's age has: "aged". */
    AGE_WORDS,
    /** What says, in a remark, that the value never came about: "cancelled". */
    DENIALS,
    /** What says there that it is only a limit: "at most". */
    LIMITS,
    YES,
    NO,
    /** What names a property of money: "price". */
    MONEY_WORDS,
    /** What ends the name of a property of web addresses: "website". */
    WEB_WORDS,
    /** The same, for e-mail addresses. */
    EMAIL_WORDS,
    NEGATIONS,
    /** What makes a sentence a supposition, a plan or hearsay: "if", "allegedly". */
    HEDGES,
    /** The pronouns by which a page may refer to its topic. */
    PRONOUNS,
    /** The pronouns and particles that make the next noun belong to someone: "her", "'s". */
    POSSESSIVES,
    /** What puts a label in another time: "former". */
    OTHER_TIMES,
    /** How the headings of sections about other things start: "See also". */
    RELATED_HEADINGS,
    /** What stands before a colon and another thing's name in a heading: "Predecessor". */
    RELATED_THINGS,
    /** Headings for the column that names a table's rows. */
    NAME_HEADINGS,
    /** What follows a product's name to make that of another: "Pro", "Mini". */
    VARIANT_MARKS,
    /** Labels of a field that lists other names of the page's topic: "also known as". */
    OTHER_NAMES,
    /** What leads, in a heading, from a thing to what comes with it: "with". */
    ACCOMPANIMENTS,
    /** What stands between a name and the noun that says what it is: "is a". */
    DEFINITIONS,
    /** What the heading of a page that is missing has: "not found". */
    ERROR_HEADINGS,
    /** The words of a label that only say that its values are dates. */
    DATE_WORDS,
    /** The same, for numbers. */
    NUMBER_WORDS,
    /** The same, for entities and texts. */
    THING_WORDS
}
