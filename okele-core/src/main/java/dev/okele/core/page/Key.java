package dev.okele.core.page;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What finds one field again on other pages. A label or a vocabulary's term means much the same on every site; the
 * others belong to one. Its {@code toString} says where the field is, in words.
 */
public sealed interface Key {
    /** A short name for it, which no release rewords. */
    String id();

    /** The site's own words for the field, or empty. */
    String words();

    /** Whether other sites may have it too, with the same meaning: a label, a term, or a CSS class that their software shares. */
    default boolean isPortable() {
        return this instanceof Term
                || (this instanceof Label label && !label.element().startsWith("#"))
                || (this instanceof Path path
                        && path.steps().size() == 1
                        && !path.steps().get(0).cssClass().isEmpty());
    }

    /**
     * The label before a value.
     *
     * @param name in the form of {@link #of}
     * @param section the heading that it must stand under, in that form; or empty
     * @param element the selector of its element, or the {@code #id} of one around it; or empty
     */
    record Label(String name, String section, String element) implements Key {
        /** A label wherever it stands, by its words without the notes and punctuation that vary from page to page. */
        public static Label of(String text) {
            return new Label(Names.phrase(Brackets.without(text)), "", "");
        }

        @Override
        public String id() {
            return "label(" + name + (section.isEmpty() ? "" : "<" + section) + (element.isEmpty() ? "" : "@" + element)
                    + ")";
        }

        @Override
        public String words() {
            return String.join(" ", name, section, element).strip();
        }

        @Override
        public String toString() {
            return "after the label \"" + name + "\""
                    + (section.isEmpty() ? "" : " under \"" + section + "\"")
                    + (element.isEmpty() ? "" : " in " + element);
        }
    }

    /** A column of a table, numbered from 0. */
    record Column(int number) implements Key {
        @Override
        public String id() {
            return "column(" + number + ")";
        }

        @Override
        public String words() {
            return "";
        }

        @Override
        public String toString() {
            return "column " + (number + 1);
        }
    }

    /** A vocabulary's term, or a path of them such as {@code address.addressLocality}. */
    record Term(String path) implements Key {
        @Override
        public String id() {
            return "term(" + path + ")";
        }

        @Override
        public String words() {
            return path;
        }

        @Override
        public String toString() {
            return path;
        }
    }

    /**
     * A place in the page's tree, like a CSS selector.
     *
     * @param steps child steps; the first may be anywhere on the page
     * @param cue the label that must come before the field, in the form of {@link Label#of}; or empty
     */
    record Path(List<Step> steps, String cue) implements Key {
        public Path {
            checkArgument(!steps.isEmpty(), "a path needs a step");
            steps = List.copyOf(steps);
        }

        /** Whether it names its field by id or class, or checks the label, and so finds nothing once the layout changes. */
        public boolean isGuarded() {
            Step last = steps.get(steps.size() - 1);
            return !cue.isEmpty()
                    || !last.id().isEmpty()
                    || (last.position() == 0 && !last.cssClass().isEmpty());
        }

        @Override
        public String id() {
            return "path(" + selector() + (cue.isEmpty() ? "" : "<" + cue) + ")";
        }

        @Override
        public String words() {
            return cue + " " + steps.get(0).id() + " "
                    + steps.get(steps.size() - 1).cssClass();
        }

        private String selector() {
            return steps.stream().map(Step::toString).collect(Collectors.joining(">"));
        }

        @Override
        public String toString() {
            return "at " + selector() + (cue.isEmpty() ? "" : " after \"" + cue + "\"");
        }
    }

    /** Matches a node by its id alone, or else by its tag with any class and position (from 1) that are given. */
    record Step(String id, String tag, String cssClass, int position) {
        /** Paths are compared very often, and a record's own methods are slow until they are fully compiled. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Step step
                    && position == step.position
                    && tag.equals(step.tag)
                    && cssClass.equals(step.cssClass)
                    && id.equals(step.id);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * (31 * id.hashCode() + tag.hashCode()) + cssClass.hashCode()) + position;
        }

        @Override
        public String toString() {
            return id.isEmpty()
                    ? tag
                            + (cssClass.isEmpty() ? "" : "." + cssClass)
                            + (position == 0 ? "" : ":nth-of-type(" + position + ")")
                    : "#" + id;
        }
    }

    /** The words before a value inside a longer text. Its field is the rest of that sentence. */
    record Phrase(String words) implements Key {
        @Override
        public String id() {
            return "phrase(" + words.strip() + ")";
        }

        @Override
        public String toString() {
            return "after the words \"" + words.strip() + "\"";
        }
    }
}
