package dev.okele.extract.parse.outline;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A page's boxes, numbered in document order. They lie in one array, since a crawl has millions, which as objects would
 * keep the garbage collector busy. It changes only while its outline is built.
 */
final class BoxTree {
    static final int NONE = -1;

    private static final int START = 0;
    private static final int END = 1;
    private static final int PARENT = 2;
    private static final int AFTER_DESCENDANTS = 3;
    private static final int KIND = 4;
    private static final int POSITION = 5;
    private static final int INDEX = 6;
    private static final int ELEMENTS = 7;
    private static final int WIDTH = 8;
    private static final int BYTES_PER_KIND = 80;

    private final List<Kind> kinds = new ArrayList<>();
    private int[] data = new int[512 * WIDTH];

    /** Takes the place of {@link #data} in a finished tree whose numbers are all small, as those of most pages are. */
    private char @Nullable [] narrow;

    private int size;
    private List<Integer> rootPath = List.of();

    /** The boxes from here on have no text yet. */
    private int withText;

    /** Gives the number by which {@link #open} knows the kind. */
    int add(Kind kind) {
        kinds.add(kind);
        return kinds.size() - 1;
    }

    int open(int parent, int kind, int position, int index) {
        int at = size * WIDTH;
        if (at == data.length) {
            data = Arrays.copyOf(data, 2 * at);
        }
        data[at + PARENT] = parent - NONE;
        data[at + KIND] = kind;
        data[at + POSITION] = position;
        data[at + INDEX] = index;
        return size++;
    }

    /** Starts every open box that has no text yet. */
    void textAt(int offset) {
        for (; withText < size; withText++) {
            data[withText * WIDTH + START] = offset;
        }
    }

    /** Returns where the box starts, which is {@code end} for one without text. That is dropped. */
    int close(int box, int end, int elements) {
        if (box >= withText) {
            size = box;
            return end;
        }
        data[box * WIDTH + END] = end;
        data[box * WIDTH + ELEMENTS] = elements;
        data[box * WIDTH + AFTER_DESCENDANTS] = size;
        return start(box);
    }

    boolean hasText(int box) {
        return box < withText;
    }

    void finish(List<Integer> pathOfRoot) {
        rootPath = List.copyOf(pathOfRoot);
        char[] small = new char[size * WIDTH];
        int bits = 0;
        for (int at = 0; at < small.length; at++) {
            bits |= data[at];
            small[at] = (char) data[at];
        }
        narrow = bits == (char) bits ? small : null;
        data = Arrays.copyOf(data, narrow == null ? small.length : 0);
    }

    private int get(int box, int part) {
        return narrow != null ? narrow[box * WIDTH + part] : data[box * WIDTH + part];
    }

    int size() {
        return size;
    }

    int start(int box) {
        return get(box, START);
    }

    int end(int box) {
        return get(box, END);
    }

    int parent(int box) {
        return get(box, PARENT) + NONE;
    }

    int firstChild(int box) {
        return get(box, AFTER_DESCENDANTS) > box + 1 ? box + 1 : NONE;
    }

    int next(int box) {
        int after = get(box, AFTER_DESCENDANTS);
        return after < size && parent(after) == parent(box) ? after : NONE;
    }

    Kind kind(int box) {
        return kinds.get(get(box, KIND));
    }

    int position(int box) {
        return get(box, POSITION);
    }

    int index(int box) {
        return get(box, INDEX);
    }

    int elements(int box) {
        return get(box, ELEMENTS);
    }

    List<Integer> path(int box) {
        List<Integer> steps = new ArrayList<>();
        for (int step = box; step > 0; step = parent(step)) {
            steps.add(index(step));
        }
        return ImmutableList.copyOf(Iterables.concat(rootPath, Lists.reverse(steps)));
    }

    int around(int start, int end) {
        int box = 0;
        for (int high = size - 1; box < high; ) {
            int middle = (box + high + 1) >>> 1;
            if (start(middle) <= start) {
                box = middle;
            } else {
                high = middle - 1;
            }
        }
        while (box > 0 && end(box) < end) {
            box = parent(box);
        }
        return box;
    }

    List<Box> select(Predicate<Kind> wanted, boolean onlyFirst) {
        boolean[] isWanted = new boolean[kinds.size()];
        int kindsLeft = 0;
        for (int kind = 0; kind < isWanted.length; kind++) {
            isWanted[kind] = wanted.test(kinds.get(kind));
            kindsLeft += isWanted[kind] ? 1 : 0;
        }
        List<Box> found = new ArrayList<>();
        for (int box = 0; kindsLeft > 0 && box < size; box++) {
            int kind = get(box, KIND);
            if (isWanted[kind]) {
                found.add(new Box(this, box));
                if (onlyFirst) {
                    isWanted[kind] = false;
                    kindsLeft--;
                }
            }
        }
        return found;
    }

    int bytes() {
        return (narrow == null ? Integer.BYTES : Character.BYTES) * size * WIDTH + BYTES_PER_KIND * kinds.size();
    }
}
