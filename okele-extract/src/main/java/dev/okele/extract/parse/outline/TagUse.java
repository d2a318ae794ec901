package dev.okele.extract.parse.outline;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is worked out once for each of a page's tags, while its outline is built. */
final class TagUse {
    final String name;
    final boolean isBlock;
    final boolean isUnseen;
    final boolean isRaised;
    final boolean isLink;
    final boolean isCell;
    final boolean isCarrier;
    final boolean mayBePicture;
    final boolean shapesTables;

    private final Map<String, Integer> kindByClasses = new HashMap<>();
    private int plainKind = BoxTree.NONE;

    /** The innermost of the counts that may still go on. */
    private @Nullable Count count;

    private static final class Count {
        final OpenElement parent;
        final @Nullable Count outer;
        int children;

        Count(OpenElement parent, @Nullable Count outer) {
            this.parent = parent;
            this.outer = outer;
        }
    }

    TagUse(String name) {
        this.name = name;
        isBlock = Rendering.isBlock(name);
        isUnseen = Rendering.isUnseen(name);
        isRaised = name.equals("sup");
        isLink = name.equals("a");
        isCell = name.equals("td") || name.equals("th") || name.equals("dd");
        isCarrier = Annotations.isCarrier(name);
        mayBePicture = Pictures.TAGS.contains(name);
        shapesTables = TableCollector.watches(name);
    }

    /** Counts one more child with this tag. */
    int positionIn(OpenElement parent) {
        Count last = count;
        while (last != null && last.parent.isClosed) {
            last = last.outer;
        }
        count = last != null && last.parent.equals(parent) ? last : new Count(parent, last);
        return ++count.children;
    }

    /** The number in the tree of the kind with this tag and these attributes. */
    int kind(String id, String classes, String role, BoxTree tree) {
        if (!id.isEmpty()) {
            return add(id, classes, role, tree);
        }
        if (classes.isEmpty() && role.isEmpty()) {
            plainKind = plainKind == BoxTree.NONE ? add("", "", "", tree) : plainKind;
            return plainKind;
        }
        String key = role.isEmpty() ? classes : role + "\n" + classes;
        Integer known = kindByClasses.get(key);
        if (known == null) {
            known = add("", classes, role, tree);
            kindByClasses.put(key, known);
        }
        return known;
    }

    private int add(String id, String classes, String role, BoxTree tree) {
        String all = classes.trim();
        int space = CharMatcher.whitespace().indexIn(all);
        return tree.add(new Kind(
                name, id, space < 0 ? all : all.substring(0, space), role, isBlock || Rendering.isPartOfTable(role)));
    }
}
