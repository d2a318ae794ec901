package dev.okele.core.value;

/**
 * Text beside a value that the parser did not understand, or a convention that it had to assume.
 *
 * @param words in lower case, with 0 for any other number
 */
public record Leftover(Place place, String words) {
    /** A plain fraction, which may be a rating. */
    public static final Leftover FRACTION = new Leftover(Place.CONVENTION, "a fraction");

    public static final Leftover LOWER_END = new Leftover(Place.RANGE, "N–0");
    public static final Leftover UPPER_END = new Leftover(Place.RANGE, "0–N");

    public static final Leftover BEFORE_RIVAL = new Leftover(Place.RIVAL, "N, 0");
    public static final Leftover AFTER_RIVAL = new Leftover(Place.RIVAL, "0, N");

    /** Where it stands, which tells how much it may change the value. */
    public enum Place {
        /** Words before the value, which may make it a bound. */
        BEFORE,
        /** Words after it, which may be its unit or its scale. */
        AFTER,
        /** Words in brackets, beyond a separator or after a listed qualifier, of which none is known to deny or bound the value. */
        REMARK,
        /** The same, where some word does, or the language's words for that are unknown. */
        CAVEAT,
        /** Another value of the same kind, before or after this one. */
        RIVAL,
        /** The value is an end of a range. */
        RANGE,
        /** One way to read a spelling that has several, such as {@code 3:48}. */
        CONVENTION;

        /** Whether its leftovers are the page's own words, of which there is no end. */
        public boolean isOfWords() {
            return compareTo(RIVAL) < 0;
        }
    }

    /** A number out of a fixed total, as in "4/5". */
    public static Leftover outOf(String total) {
        return new Leftover(Place.CONVENTION, "out of " + total);
    }

    /** Whether it takes the "4" of "4/5". */
    public boolean isRating() {
        return place == Place.CONVENTION && words.startsWith("out of ");
    }

    /** Its shape, with N for the value: {@code nach N}, {@code N klafter}. */
    @Override
    public String toString() {
        return switch (place) {
            case BEFORE -> words + " N";
            case AFTER -> "N " + words;
            case REMARK, CAVEAT -> "N (" + words + ")";
            case RIVAL, RANGE -> words;
            case CONVENTION -> "N as " + words;
        };
    }
}
