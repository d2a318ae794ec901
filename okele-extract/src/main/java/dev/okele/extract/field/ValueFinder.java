package dev.okele.extract.field;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Identifiers;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Notation;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the places where a page states a given value. */
public final class ValueFinder {
    private static final Page.View<ValueFinder> VIEW = ValueFinder::new;

    /** The most places that are found for one value. */
    public static final int MAX_FOUND = 20;

    /** Enough text on either side of a year for the rest of its date. */
    private static final int DATE_REACH = 30;

    private static final Pattern SCHEME = Pattern.compile("^https?://(?:www\\.)?");
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    private static final char[] FOLDED = foldLatin();

    private final Page page;
    private final String text;
    private final Supplier<String> folded = Suppliers.memoize(this::foldText);
    private final Supplier<List<Mention<Quantity>>> quantities = Suppliers.memoize(this::findQuantities);

    private final Supplier<List<Mention<DateValue>>> dates = Suppliers.memoize(this::findDates);

    private ValueFinder(Page page) {
        this.page = page;
        this.text = page.content().text();
    }

    public static ValueFinder on(Page page) {
        return page.view(VIEW);
    }

    /** Every number on the page. */
    public List<Mention<Quantity>> quantities() {
        return quantities.get();
    }

    /** Where the value stands, at most 20 times: by any of its names, in any spelling of a date, or in any stated unit. */
    public List<Span> of(Property property, Value value, KnowledgeBase kb) {
        if (value instanceof DateValue date) {
            return ofDate(date);
        }
        List<Span> found = new ArrayList<>();
        if (value instanceof Quantity quantity) {
            double wanted = quantity.amount().doubleValue();
            for (Mention<Quantity> stated : quantities()) {
                if (found.size() < MAX_FOUND && isSame(property, stated.value(), quantity, wanted)) {
                    found.add(new Span(stated.start(), stated.end()));
                }
            }
        } else {
            // An entity may have hundreds of names, and only a page with no tag and no prose may be in any language.
            PageContent content = page.content();
            boolean showsLanguage =
                    !content.languageTag().isEmpty() || !content.passages().isEmpty();
            for (String name : showsLanguage
                    ? ShortNames.fullNames(value, kb, content.language())
                    : ShortNames.fullNames(value, kb)) {
                found.addAll(ofName(name));
            }
            if (found.isEmpty() && Identifiers.isWebAddress(value.lexical())) {
                found.addAll(ofName(SCHEME.matcher(value.lexical()).replaceFirst("")));
            }
            if (found.isEmpty()) {
                found.addAll(InflectedNames.find(text, value, kb, content.language(), MAX_FOUND));
            }
        }
        return found.subList(0, Math.min(found.size(), MAX_FOUND));
    }

    /** Where a text stands as whole words, whatever its case, accents, spaces and punctuation. */
    public List<Span> ofName(String name) {
        String spaced = foldEach(name);
        String wanted = spaced.replace(" ", "");
        String first = Iterables.getFirst(WORDS.split(spaced), "");
        String all = folded.get();
        List<Span> found = new ArrayList<>();
        for (int start = all.indexOf(first);
                !wanted.isEmpty() && start >= 0 && found.size() < MAX_FOUND;
                start = all.indexOf(first, start + 1)) {
            int end = start;
            int matched = 0;
            for (; end < all.length() && matched < wanted.length(); end++) {
                if (all.charAt(end) == wanted.charAt(matched)) {
                    matched++;
                } else if (all.charAt(end) != ' ') {
                    break;
                }
            }
            if (matched == wanted.length() && isBreak(all, start - 1) && isBreak(all, end)) {
                found.add(new Span(start, end));
            }
        }
        return found;
    }

    private static boolean isSame(Property property, Quantity stated, Quantity known, double wanted) {
        Unit unit = known.unit().isNone() ? property.unit() : known.unit();
        boolean asWritten = unit.isNone() || stated.unit().isNone();
        double amount = asWritten ? stated.amount().doubleValue() : stated.amountIn(unit);

        // A cheap test first: a page has thousands of numbers. It also keeps "0" from passing for every small number.
        return Math.abs(amount - wanted) <= KnownValues.ROUNDED_NUMBER * Math.abs(wanted)
                && property.compare(Quantity.of(BigDecimal.valueOf(amount), unit), known)
                        .isCompatible();
    }

    private List<Span> ofDate(DateValue date) {
        DateReader reader = page.content().values().dateReader();
        String year = Integer.toString(date.year() > 0 ? date.year() : 1 - date.year());
        List<Span> found = new ArrayList<>();
        for (int at = text.indexOf(year); at >= 0 && found.size() < MAX_FOUND; at = text.indexOf(year, at + 1)) {
            int from = Math.max(0, at - DATE_REACH);
            String near = text.substring(from, Math.min(text.length(), at + DATE_REACH));
            int offset = at - from;
            Stream.of(DateReader.Order.DAY_FIRST, DateReader.Order.MONTH_FIRST)
                    .flatMap(order -> reader.withOrder(order).findAll(near).stream())
                    .filter(stated -> stated.start() <= offset && offset < stated.end())
                    .filter(stated -> Agreement.between(stated.value(), date).isCompatible())
                    .findFirst()
                    .ifPresent(stated -> found.add(new Span(from + stated.start(), from + stated.end())));
        }
        // Other digits and other calendars do not show the year as it is known.
        return !found.isEmpty() || page.content().values().notation().equals(Notation.ENGLISH)
                ? found
                : dates.get().stream()
                        .filter(stated ->
                                Agreement.between(stated.value(), date).isCompatible())
                        .limit(MAX_FOUND)
                        .map(stated -> new Span(stated.start(), stated.end()))
                        .toList();
    }

    private List<Mention<Quantity>> findQuantities() {
        return page.content().values().quantityReader().findAll(text);
    }

    private List<Mention<DateValue>> findDates() {
        return page.content().values().dateReader().findAll(text);
    }

    private String foldText() {
        return foldEach(text);
    }

    private static boolean isBreak(String folded, int at) {
        return at < 0
                || at >= folded.length()
                || folded.charAt(at) <= ' '
                || Character.isIdeographic(folded.charAt(at));
    }

    /** Folds character by character, so that offsets stay: punctuation becomes a space, and a line break stays. */
    private static String foldEach(String text) {
        char[] folded = text.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            char c = folded[i];
            folded[i] = c < FOLDED.length ? FOLDED[c] : fold(c);
        }
        return new String(folded);
    }

    private static char fold(char c) {
        String words = Names.phrase(String.valueOf(c));
        return c == '\n' ? c : words.isEmpty() ? ' ' : words.charAt(0);
    }

    private static char[] foldLatin() {
        char[] folded = new char[0x100];
        for (char c = 0; c < folded.length; c++) {
            folded[c] = fold(c);
        }
        return folded;
    }
}
