package dev.okele.extract.parse.outline;

import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element that shows some text, and where that text stands in its {@link Outline}. */
public final class Box {
    private final BoxTree tree;
    private final int number;

    Box(BoxTree tree, int number) {
        this.tree = tree;
        this.number = number;
    }

    public @Nullable Box parent() {
        return numbered(tree.parent(number));
    }

    public @Nullable Box firstChild() {
        return numbered(tree.firstChild(number));
    }

    /** The next sibling that shows text. */
    public @Nullable Box next() {
        return numbered(tree.next(number));
    }

    public Kind kind() {
        return tree.kind(number);
    }

    public String tag() {
        return kind().tag();
    }

    /** Its place among the siblings of its tag, from 1, as CSS's {@code :nth-of-type} counts. */
    public int position() {
        return tree.position(number);
    }

    /** Its place among all its parent's child elements, shown or not, from 0. */
    public int index() {
        return tree.index(number);
    }

    /** How many child elements it has, shown or not. */
    public int elements() {
        return tree.elements(number);
    }

    /** Those of its children that show text. */
    public List<Box> children() {
        List<Box> children = new ArrayList<>();
        for (Box child = firstChild(); child != null; child = child.next()) {
            children.add(child);
        }
        return children;
    }

    /** As a {@link Region} has it. */
    public List<Integer> path() {
        return tree.path(number);
    }

    public Span span() {
        return new Span(start(), end());
    }

    public int start() {
        return tree.start(number);
    }

    public int end() {
        return tree.end(number);
    }

    private @Nullable Box numbered(int other) {
        return other == BoxTree.NONE ? null : new Box(tree, other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Box box && number == box.number && tree.equals(box.tree);
    }

    @Override
    public int hashCode() {
        return number;
    }
}
