package dev.okele.extract.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.okele.core.page.Span;
import dev.okele.extract.parse.ColumnRecords.CellPaths;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Kind;
import dev.okele.extract.parse.outline.Outline;
import dev.okele.extract.parse.outline.TableSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the lists that a page makes without a {@code table} element: grids of blocks, and cards. */
final class RepeatedBlocks {
    /** A longer block is a part of the page's layout. */
    private static final int LONGEST_CARD = 3000;

    private static final int LONGEST_TITLE = 200;
    private static final int MAX_LEVELS_OF_GROUPS = 3;

    /** Their children are read as a table's, or are parts of a line or of one field. */
    private static final Set<String> NO_LISTS =
            Set.of("table", "thead", "tbody", "tfoot", "tr", "p", "dl", "a", "span", "b", "label");

    private static final Set<String> MENU_ROLES = Set.of("navigation", "menu", "menubar", "tablist", "contentinfo");

    /** A grid with its title; {@code isDeclared} if ARIA roles say that it is a table. */
    record Grid(List<GridRow> rows, String title, boolean isDeclared, CellPaths paths) {}

    final List<Grid> grids = new ArrayList<>();
    final List<GridTable> cardTables = new ArrayList<>();

    /** The cards with labels whose titles link to pages of their own, and so are not about this page's topic. */
    final List<Span> ofOthers = new ArrayList<>();

    private final Outline outline;
    private final BlockGrid layout;
    private final NavigableMap<Integer, Span> headings = new TreeMap<>();

    RepeatedBlocks(Outline outline) {
        this.outline = outline;
        this.layout = new BlockGrid(outline);
        outline.boxes(Kind::isHeading)
                .forEach(heading -> headings.put(heading.span().end(), heading.span()));
        outline.body().ifPresent(body -> visit(body, null));
    }

    /** {@code before} is the block before it, which may be the header of its rows. */
    private void visit(Box box, @Nullable Box before) {
        if (box.firstChild() == null
                || TableSource.FRAME.contains(box.tag())
                || MENU_ROLES.contains(box.kind().role())
                || grids.size() + cardTables.size() >= TableSource.MAX_TABLES) {
            return;
        }
        if (BlockGrid.isDeclared(box) && addGrid(layout.declared(box), box, CellPaths.IN_ROW)) {
            return;
        }
        List<Box> children = box.children();
        Set<Box> taken =
                children.size() < 2 || NO_LISTS.contains(box.tag()) ? Set.of() : addList(box, children, before);
        Box last = children.size() == 1 ? before : null;
        for (Box child : children) {
            if (!taken.contains(child)) {
                visit(child, last);
            }
            last = child;
        }
    }

    /** Returns the children that are in a list. */
    private Set<Box> addList(Box parent, List<Box> children, @Nullable Box before) {
        List<Card> headed = sections(children);
        CardList sections = headed.size() < 2 ? null : new CardList(outline, headed);
        if (sections != null && sections.isLabelled()) {
            addCards(sections, true);
            return children.stream()
                    .filter(child -> sections.covers(child.span()))
                    .collect(Collectors.toSet());
        }
        List<Box> blocks = ofCommonestTag(
                children, child -> hasParts(child) && !child.kind().isHeading());
        if (blocks.size() > 1) {
            CardList cards = new CardList(outline, areAlike(blocks) ? cards(blocks, 1) : List.of());
            boolean isLabelled = cards.isLabelled();
            boolean isGrid = !isLabelled && addGrid(layout.undeclared(blocks, before), blocks.get(0), CellPaths.IN_ROW);
            if (isGrid || isLabelled || cards.isTitled()) {
                if (!isGrid) {
                    addCards(cards, isLabelled);
                }
                // A block that is no card, such as the page's main part, may hold other lists.
                return blocks.stream()
                        .filter(block -> isGrid ? block.span().length() <= LONGEST_CARD : cards.covers(block.span()))
                        .collect(Collectors.toSet());
            }
        }
        boolean areCells =
                !parent.tag().equals("ul") && !parent.tag().equals("ol") && 2 * blocks.size() < children.size();
        return areCells && addGrid(layout.unwrapped(parent, children), parent, BlockGrid.IN_GRID)
                ? Set.copyOf(children)
                : Set.of();
    }

    /** Cards come of one template, so they have one class, or if that alternates, open alike. */
    private static boolean areAlike(List<Box> blocks) {
        int alike = 0;
        for (int i = 1; i < blocks.size(); i++) {
            Kind own = blocks.get(i).kind();
            Kind opening = requireNonNull(blocks.get(i).firstChild()).kind();
            boolean opensAlike = opening.hasSelectorOf(
                    requireNonNull(blocks.get(i - 1).firstChild()).kind());
            alike += opensAlike
                            || (!own.cssClass().isEmpty()
                                    && own.hasSelectorOf(blocks.get(i - 1).kind()))
                    ? 1
                    : 0;
        }
        return 3 * alike >= blocks.size() - 1;
    }

    /** Layouts put cards into rows or groups, which are opened. */
    private List<Card> cards(List<Box> blocks, int level) {
        List<Card> cards = new ArrayList<>();
        Supplier<Multiset<String>> selectors = Suppliers.memoize(() -> HashMultiset.create(
                Lists.transform(blocks, block -> block.kind().selector())));
        for (Box block : blocks) {
            Card card = block.span().length() > LONGEST_CARD ? null : new Card(outline, List.of(block));
            if (card != null && !card.isGroup()) {
                cards.add(card);
            } else if (card != null
                    && level < MAX_LEVELS_OF_GROUPS
                    && (level > 1 || selectors.get().count(block.kind().selector()) > 1)) {
                cards.addAll(cards(ofCommonestTag(block.children(), RepeatedBlocks::hasParts), level + 1));
            }
        }
        return cards;
    }

    /** Each heading of the commonest rank, with what follows it up to the next heading. */
    private List<Card> sections(List<Box> children) {
        List<Box> commonest = ofCommonestTag(children, child -> child.kind().isHeading());
        if (commonest.size() < 2) {
            return List.of();
        }
        Set<Box> titles = Set.copyOf(commonest);
        List<Card> cards = new ArrayList<>();
        for (int start = 0, end = 1; start < children.size(); start = end++) {
            while (end < children.size() && !children.get(end).kind().isHeading()) {
                end++;
            }
            if (titles.contains(children.get(start))
                    && children.get(end - 1).span().end()
                                    - children.get(start).span().start()
                            <= LONGEST_CARD) {
                Optional.of(new Card(outline, children.subList(start, end)))
                        .filter(card -> !card.isGroup())
                        .ifPresent(cards::add);
            }
        }
        return cards.isEmpty() || !standBelow(children, titles, cards.get(0)) ? cards : List.of();
    }

    /** Whether the headings may be captions of what is above them: nothing follows the last, and the first's labels precede it too. */
    private boolean standBelow(List<Box> children, Set<Box> titles, Card first) {
        int at = children.indexOf(first.element());
        if (at == 0 || !titles.contains(children.get(children.size() - 1))) {
            return false;
        }
        Set<String> labels = labelsOf(first);
        int from = at;
        while (from > 0
                && !children.get(from - 1).kind().isHeading()
                && first.span().start() - children.get(from - 1).span().start() <= LONGEST_CARD) {
            from--;
        }
        return from < at && !Collections.disjoint(labels, labelsOf(new Card(outline, children.subList(from, at))));
    }

    private static Set<String> labelsOf(Card card) {
        return card.entries(Set.of()).stream()
                .filter(Card.Entry::isLabelled)
                .map(Card.Entry::key)
                .collect(Collectors.toSet());
    }

    private boolean addGrid(List<GridRow> rows, Box first, CellPaths paths) {
        return !rows.isEmpty()
                && grids.add(new Grid(rows, titleAbove(first.span()), BlockGrid.isDeclared(first), paths));
    }

    private void addCards(CardList list, boolean isLabelled) {
        cardTables.add(list.toTable(titleAbove(list.cards().get(0).span())));
        for (Card card : isLabelled ? list.cards() : List.<Card>of()) {
            if (card.element().tag().equals("a")
                    || card.core().tag().equals("a")
                    || card.title()
                            .filter(title -> !outline.links().spansWithin(title).isEmpty())
                            .isPresent()) {
                ofOthers.add(card.span());
            }
        }
    }

    private String titleAbove(Span list) {
        Map.Entry<Integer, Span> above = headings.floorEntry(list.start());
        return above == null || above.getValue().length() > LONGEST_TITLE ? "" : outline.text(above.getValue());
    }

    /** Whether it has more than one run of text, unlike an entry of a menu. */
    private static boolean hasParts(Box box) {
        Box inner = box.firstChild();
        return inner != null && (inner.start() != box.start() || inner.end() != box.end() || hasParts(inner));
    }

    private static List<Box> ofCommonestTag(List<Box> boxes, Predicate<Box> test) {
        Map<String, List<Box>> byTag = new HashMap<>();
        List<Box> most = List.of();
        for (Box box : boxes) {
            if (test.test(box)) {
                List<Box> alike = byTag.computeIfAbsent(box.tag(), unused -> new ArrayList<>());
                alike.add(box);
                most = alike.size() > most.size() ? alike : most;
            }
        }
        return most;
    }
}
