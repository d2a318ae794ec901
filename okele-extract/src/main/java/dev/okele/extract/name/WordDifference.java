package dev.okele.extract.name;

/** How the words of a name in a table's cell differ from the entity's, from the most harmless way to the least. */
public enum WordDifference {
    NONE,
    /** The cell lacks what follows the name's comma: "Orm" for "Orm, Velmia". */
    QUALIFIER,
    /** Words that many names of the class have are added, left out or moved: "Orm" for "Mount Orm". */
    COMMON_WORDS,
    /** The row's other cells have the words that it lacks. */
    WORDS_BESIDE,
    /** The name is a part of the cell, in or beside brackets, or beside a slash. */
    SECOND_NAME,
    /** The last word comes first, as a family name does in many lists. */
    ORDER,
    /** A word has another ending: "Velmic crowns" for "Velmic crown". */
    ENDING,
    /** An initial stands for a word, or is added or left out: "A. Tarrow" for "Anna M. Tarrow". */
    INITIALS,
    ADDED_WORDS,
    MISSING_WORDS,
    /** One common word stands for another: "Orm Peak" for "Mount Orm". */
    SWAPPED_WORD;

    /** Whether the names of different things differ so as well, so that only evidence can make a match of it. */
    public boolean needsEvidence() {
        return compareTo(SECOND_NAME) >= 0;
    }
}
