package dev.okele.core.learn;

import dev.okele.core.Secrets;
import java.util.List;
import java.util.Locale;

/** A model that can say what it has learned, for {@code okele inspect}. */
public interface Described {
    List<Note> describe();

    /**
     * One thing that was learned.
     *
     * @param site the site that it holds for, or empty
     * @param property the id of the property that it is about, or empty
     * @param what in words
     * @param value a number or a name
     */
    record Note(String site, String property, String what, String value) {
        public Note {
            what = Secrets.stripAll(what);
        }

        public static Note of(String site, String property, String what, double value) {
            return new Note(site, property, what, String.format(Locale.ROOT, "%.3f", value));
        }

        /** A note on the model as a whole. */
        public static Note general(String what, Object value) {
            return new Note("", "", what, value.toString());
        }
    }
}
