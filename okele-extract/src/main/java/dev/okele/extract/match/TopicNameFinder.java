package dev.okele.extract.match;

import com.google.common.base.Splitter;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import dev.okele.extract.name.NameOccurrence;
import dev.okele.extract.name.NameTokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds an entity's name in the places where a page names its topic. Immutable and thread-safe. */
record TopicNameFinder(KnowledgeBase kb, KnownEntities known) {
    private static final Page.View<ConcurrentMap<String, NameTokens>> TOKENS = page -> new ConcurrentHashMap<>();

    private static final Page.View<Map<String, String>> OTHER_NAMES = TopicNameFinder::otherNames;
    private static final Splitter LISTED =
            Splitter.onPattern("[,;、，\\n]| / ").trimResults().omitEmptyStrings().limit(30);

    /** How many tokens a longer name may have on either side of the entity's. */
    private static final int REACH = 6;

    /** One place that has the name. */
    private record Reading(String place, String text, NameMatcher.Likeness whole, Optional<Wrapping> wrapping) {
        /** A plain name has no deviation, whatever a comma in it suggests. */
        Optional<Wrapping> around() {
            return wrapping.filter(found -> whole == NameMatcher.Likeness.OTHER
                    || found.deviations().isEmpty()
                    || (whole != NameMatcher.Likeness.SAME
                            && (found.deviations().contains(Deviation.VARIANT)
                                    || found.deviations().contains(Deviation.QUALIFIER))));
        }

        String name() {
            return whole != NameMatcher.Likeness.OTHER
                    ? text
                    : wrapping.map(Wrapping::name)
                            .map(name -> name.qualifier().isEmpty()
                                    ? name.written()
                                    : name.written() + " (" + name.qualifier() + ")")
                            .orElse(text);
        }

        int deviations() {
            return around().map(found -> found.deviations().size()).orElse(0);
        }
    }

    static NameTokens tokens(Page page, String text) {
        return page.view(TOKENS).computeIfAbsent(text, NameTokens::of);
    }

    /** Titles get copied from page to page and file names misspelt, so the places vote. */
    Optional<TopicName> find(Page page, SiteProfile site, Subject subject, Predicate<String> isFamiliar) {
        Map<String, Reading> inFavour = new LinkedHashMap<>();
        Map<String, String> others = new LinkedHashMap<>();
        List<String> places = new ArrayList<>();
        for (Slot slot : site.slotsToRead()) {
            String text = slot.readWithSubtitle(page).orElse(null);
            if (text == null) {
                continue;
            }
            places.add(slot.place());
            Optional<Reading> found = read(page, slot.place(), text, subject, isFamiliar);
            // A name may have a separator in it.
            String whole = found.isPresent() || slot.part() == 0
                    ? text
                    : slot.whole(page).orElse(text);
            if (!whole.equals(text)) {
                found = read(page, slot.place(), whole, subject, isFamiliar)
                        .filter(reading -> reading.name().contains(text));
            }
            if (found.isPresent()) {
                inFavour.put(slot.place(), found.get());
            } else {
                others.put(slot.place(), text);
            }
        }
        if (inFavour.isEmpty()) {
            return listed(page, subject, others.values());
        }
        Set<String> objections = objections(page, site, subject, inFavour, others);
        others.values().removeIf(text -> !site.namesAnother(text, subject.entity, inFavour.keySet(), kb));
        places.removeIf(place -> !inFavour.containsKey(place) && !others.containsKey(place));
        if (inFavour.size() == others.size() ? !inFavour.containsKey(places.get(0)) : inFavour.size() < others.size()) {
            return Optional.empty();
        }
        // An address or a lesser place drops what a heading adds, and a short title drops what makes a sequel.
        Reading best = Collections.min(
                inFavour.values(),
                Comparator.<Reading, Boolean>comparing(
                                reading -> reading.place().equals(Slot.ADDRESS))
                        .thenComparing(reading -> !reading.place().startsWith(PageContent.HEADING)
                                || reading.around()
                                        .filter(found -> found.isDecisive()
                                                || found.deviations().contains(Deviation.OTHER_PART))
                                        .isEmpty())
                        .thenComparingInt(reading -> site.isLearned() ? places.indexOf(reading.place()) : 0)
                        .thenComparingInt(Reading::deviations));
        Reading qualified = inFavour.values().stream()
                .filter(reading -> !Brackets.inside(reading.name()).isEmpty())
                .min(Comparator.comparing(reading -> !reading.place().startsWith(PageContent.HEADING)))
                .orElse(best);
        String name = qualified.equals(best)
                ? best.name()
                : Brackets.without(best.name()) + Brackets.inside(qualified.name());
        NameMatcher.Likeness likeness = subject.names.compare(name);
        if (best.around().filter(found -> isInLongerName(found.name(), subject)).isPresent()) {
            objections.add(RecordFeatures.LONGER_NAME);
        }
        return Optional.of(new TopicName(
                name,
                likeness == NameMatcher.Likeness.OTHER ? NameMatcher.Likeness.SAME : likeness,
                best.around(),
                objections,
                false));
    }

    /** A page that is headed by a name which the knowledge base lacks may list the entity's among its other names. */
    private Optional<TopicName> listed(Page page, Subject subject, Collection<String> headings) {
        Map<String, String> listed = page.view(OTHER_NAMES);
        return listed.isEmpty()
                ? Optional.empty()
                : subject.entity.names().stream()
                        .flatMap(name -> Stream.ofNullable(listed.get(NameKeys.bareKey(name))))
                        .findFirst()
                        .filter(unused ->
                                headings.stream().noneMatch(heading -> known.isBorneByAnother(heading, subject.entity)))
                        .map(name -> new TopicName(name, NameMatcher.Likeness.SAME, Optional.empty(), Set.of(), true));
    }

    private static Map<String, String> otherNames(Page page) {
        Set<String> labels = page.content().language().words(WordList.OTHER_NAMES);
        Map<String, String> names = new HashMap<>();
        for (Field field : page.content().topic().fields()) {
            if (labels.contains(Key.Label.of(field.label().text()).name())) {
                LISTED.splitToStream(field.text())
                        .map(Brackets::without)
                        .forEach(name -> names.putIfAbsent(NameKeys.key(name), name));
            }
        }
        return names;
    }

    /** Whether the name and words beside it are the name of another entity, or its second name is. */
    boolean isInLongerName(NameOccurrence name, Subject subject) {
        NameTokens text = name.text();
        List<String> longer = new ArrayList<>();
        for (int from = name.from(); from >= Math.max(0, name.from() - REACH); from--) {
            for (int to = name.to(); to <= text.size() && (from == name.from() || to == name.to()); to++) {
                boolean endsPart = !text.gapBefore(to).isAtMost(NameTokens.Gap.SPACE);
                if ((endsPart || to <= name.to() + REACH)
                        && to - from > name.tokens().size()
                        && isWordEdge(text, from)
                        && isWordEdge(text, to)
                        && !text.get(to - 1).isInBrackets()) {
                    longer.add(text.text(from, to));
                }
                if (text.gapBefore(to) == NameTokens.Gap.BAR) {
                    break;
                }
            }
        }
        kb.expect(() -> longer);
        return longer.stream()
                .anyMatch(other -> subject.names.compare(other) == NameMatcher.Likeness.OTHER
                        && known.isBorneByAnother(other, subject.entity));
    }

    private static boolean isWordEdge(NameTokens text, int at) {
        return text.gapBefore(at) != NameTokens.Gap.NONE || Scripts.hasUnspaced(text.text());
    }

    private static Optional<Reading> read(
            Page page, String place, String text, Subject subject, Predicate<String> isFamiliar) {
        List<NameOccurrence> names = place.equals(Slot.ADDRESS) ? List.of() : subject.names.findIn(tokens(page, text));
        Optional<Wrapping> wrapping = names.isEmpty()
                ? Optional.empty()
                : WrappingReader.read(page, names, place.equals(Slot.TITLE), subject, isFamiliar);
        NameMatcher.Likeness whole = subject.names.compare(text);
        // What follows a comma may be explained.
        boolean isExplained = whole == NameMatcher.Likeness.DOUBTFUL
                && text.contains(",")
                && wrapping.filter(found -> found.deviations().isEmpty()).isPresent();
        return whole == NameMatcher.Likeness.OTHER && wrapping.isEmpty()
                ? Optional.empty()
                : Optional.of(new Reading(place, text, isExplained ? NameMatcher.Likeness.OTHER : whole, wrapping));
    }

    /** A page that is missing, or to which another redirects, keeps the name in its address or title, but not in its heading. */
    private Set<String> objections(
            Page page, SiteProfile site, Subject subject, Map<String, Reading> inFavour, Map<String, String> others) {
        Set<String> objections = new HashSet<>();
        String heading = page.content().topicName(PageContent.HEADING).orElse("");
        boolean isHeadingOther = !heading.isEmpty()
                && subject.names.findIn(tokens(page, heading)).isEmpty()
                && subject.names.compare(heading) == NameMatcher.Likeness.OTHER;
        if (!isHeadingOther) {
            return objections;
        }
        boolean isExpected = site.isLearned()
                ? !site.usual().hasOtherHeadings()
                        && others.keySet().stream().anyMatch(place -> place.startsWith(PageContent.HEADING))
                        && site.namesAnother(heading, subject.entity, inFavour.keySet(), kb)
                : inFavour.keySet().equals(Set.of(Slot.ADDRESS))
                        && page.content().title().length() > heading.length()
                        && page.content().title().startsWith(heading);
        if (reportsError(page)) {
            objections.add(RecordFeatures.ERROR_PAGE);
        }
        if (isExpected) {
            objections.add(RecordFeatures.HEADING_DIFFERS);
        }
        return objections;
    }

    /** Whether the main heading says that the page is missing. */
    static boolean reportsError(Page page) {
        String heading =
                " " + Names.phrase(page.content().topicName(PageContent.HEADING).orElse("")) + " ";
        return heading.equals(" 404 ")
                || page.content().language().words(WordList.ERROR_HEADINGS).stream()
                        .anyMatch(
                                phrase -> heading.contains(Scripts.hasUnspaced(phrase) ? phrase : " " + phrase + " "));
    }
}
