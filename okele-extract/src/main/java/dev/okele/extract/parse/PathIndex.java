package dev.okele.extract.parse;

import com.google.common.collect.Lists;
import dev.okele.core.page.Key;
import dev.okele.core.page.Span;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Kind;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a field by its place in the element tree. */
record PathIndex(Outline outline) {
    private static final int LIST_DEPTH = 3;
    private static final int LONGEST_CUE = 80;

    List<Key> keysAt(Span value) {
        Box box = outline.around(value);
        Set<List<Key.Step>> paths = new LinkedHashSet<>();
        nearestWithId(box)
                .ifPresent(root ->
                        paths.addAll(paths(root, new Key.Step(root.kind().id(), "", "", 0), box)));
        Box body = outline.body().orElseThrow();
        paths.addAll(paths(body, new Key.Step("", body.tag(), "", 0), box));
        if (!box.kind().cssClass().isEmpty()) {
            paths.add(List.of(byClass(box)));
        }
        String cue = cueOf(box);
        List<Key> keys = new ArrayList<>();
        for (List<Key.Step> path : paths) {
            keys.add(new Key.Path(path, cue));
            if (!cue.isEmpty()) {
                keys.add(new Key.Path(path, ""));
            }
        }
        return keys;
    }

    List<Span> find(Key.Path key) {
        List<Box> found = new ArrayList<>();
        Key.Step first = key.steps().get(0);
        for (Box box : first.tag().equals("body")
                ? outline.body().map(List::of).orElse(List.of())
                : outline.boxes(kind -> matches(first, kind))) {
            if (matches(first, box)) {
                collect(key.steps(), box, 1, found);
            }
        }
        if (found.isEmpty() || !(key.cue().isEmpty() || key.cue().equals(cueOf(found.get(0))))) {
            return List.of();
        }
        // A match inside another would repeat its text.
        List<Span> spans = new ArrayList<>();
        for (Box box : found) {
            if (spans.isEmpty() || !spans.get(spans.size() - 1).contains(box.span())) {
                spans.add(box.span());
            }
        }
        return spans;
    }

    static Optional<Box> nearestWithId(Box box) {
        Box step = box;
        while (step != null && step.kind().id().isEmpty()) {
            step = step.parent();
        }
        return Optional.ofNullable(step);
    }

    /** By classes, by positions, and by positions with one of the last left open, which makes a list. */
    private static List<List<Key.Step>> paths(Box root, Key.Step first, Box leaf) {
        List<Box> below = new ArrayList<>();
        for (Box step = leaf; step != null && !step.equals(root); step = step.parent()) {
            below.add(0, step);
        }
        List<Key.Step> byClasses = Lists.newArrayList(first);
        List<Key.Step> exact = Lists.newArrayList(first);
        for (Box step : below) {
            byClasses.add(byClass(step));
            exact.add(byPosition(step));
        }
        List<List<Key.Step>> paths = new ArrayList<>();
        paths.add(byClasses);
        paths.add(exact);
        for (int open = Math.max(0, below.size() - LIST_DEPTH); open < below.size(); open++) {
            List<Key.Step> list = new ArrayList<>(exact);
            list.set(open + 1, byClass(below.get(open)));
            paths.add(List.copyOf(list));
        }
        return paths;
    }

    /** The words just before an element: on its line, or else on the line above. */
    private String cueOf(Box box) {
        int start = box.span().start();
        if (start == 0) {
            return "";
        }
        Span before = new Span(outline.lineAt(start - 1).start(), start);
        return before.length() > LONGEST_CUE
                ? ""
                : Key.Label.of(outline.text(before)).name();
    }

    private static void collect(List<Key.Step> steps, Box box, int depth, List<Box> found) {
        if (depth == steps.size()) {
            found.add(box);
            return;
        }
        Key.Step step = steps.get(depth);
        for (Box child = box.firstChild(); child != null; child = child.next()) {
            if (matches(step, child)) {
                collect(steps, child, depth + 1, found);
                if (step.position() > 0) {
                    break;
                }
            }
        }
    }

    private static Key.Step byClass(Box box) {
        return new Key.Step("", box.tag(), box.kind().cssClass(), 0);
    }

    private static Key.Step byPosition(Box box) {
        return new Key.Step("", box.tag(), "", box.position());
    }

    private static boolean matches(Key.Step step, Kind kind) {
        return step.id().isEmpty()
                ? step.tag().equals(kind.tag())
                        && (step.cssClass().isEmpty() || step.cssClass().equals(kind.cssClass()))
                : step.id().equals(kind.id());
    }

    private static boolean matches(Key.Step step, Box box) {
        return (step.position() == 0 || step.position() == box.position()) && matches(step, box.kind());
    }
}
