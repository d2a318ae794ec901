package dev.okele.extract.match;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.okele.core.BoundedMemo;
import dev.okele.core.value.Names;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The categories of thing that are told apart by name, for schema.org's types and a knowledge base's classes alike. */
public enum TypeCategory {
    PERSON(
            "person, human, author, writer, actor, artist, musician, athlete, player, politician, scientist, music group"),
    ORGANISATION(
            "organization, organisation, company, corporation, business, enterprise, band, music group, team, club, "
                    + "airline, publisher, party, school, college, university, museum, library, hospital, hotel, restaurant, "
                    + "store, theater, theatre, local business"),
    PLACE(
            "place, location, city, town, village, settlement, country, state, area, mountain, peak, volcano, lake, river, "
                    + "island, park, building, structure, venue, stadium, airport, attraction, school, college, university, "
                    + "museum, library, hospital, hotel, restaurant, store, theater, theatre, local business"),
    EVENT("event, festival, concert, tournament"),
    FILM("film, movie"),
    SERIES("series, television show, tv show, season, episode, manga, comic"),
    BOOK("book, novel, audiobook, literary work, written work, manga, comic"),
    ALBUM("album, music release, single, musical work"),
    SONG("song, recording, music composition, single, musical work"),
    SOFTWARE("software, application, game"),
    RECIPE("recipe, dish, food"),

    // What a page says of itself. These bear the name of its topic, with the page's author and date.
    PAGE(
            "page, webpage, site, website, blog, web page element, wpheader, wpfooter, wpside bar, site navigation element"),
    ARTICLE("article, posting, report"),
    OPINION("review, rating, comment, question, answer"),
    MEDIA("image object, video object, audio object, media object, photograph"),
    LISTING("list, list item, breadcrumb, gallery, feed, offer, catalog, action");

    /** The categories that a {@code CreativeWork} or a {@code Product} may be. */
    static final Set<TypeCategory> WORKS = Sets.immutableEnumSet(FILM, SERIES, BOOK, ALBUM, SONG, SOFTWARE, RECIPE);

    private static final Set<TypeCategory> PARTS_OF_PAGE =
            Sets.immutableEnumSet(PAGE, ARTICLE, OPINION, MEDIA, LISTING);

    private static final Set<String> ANY_WORK = Set.of("work", "product");
    private static final Pattern AFTER_HEAD = Pattern.compile(" (?:of|in|for) .*");

    private static final BoundedMemo<String, Set<TypeCategory>> BY_NAME = new BoundedMemo<>(
            500_000, (name, categories) -> 50 + name.length(), name -> Sets.immutableEnumSet(findNamed(name)));
    private static final BoundedMemo<String, Set<TypeCategory>> BY_TYPE =
            new BoundedMemo<>(500_000, (type, categories) -> 50 + type.length(), type -> named(Names.fromId(type)));

    @SuppressWarnings("ImmutableEnumChecker") // It is an immutable set.
    private final Set<String> nouns;

    TypeCategory(String nouns) {
        this.nouns = ImmutableSet.copyOf(Splitter.on(", ").split(nouns));
    }

    /** What a class of this name may be, by all of the name or else by its head noun; empty if that is unknown. */
    static Set<TypeCategory> named(String name) {
        return BY_NAME.get(name);
    }

    private static Set<TypeCategory> findNamed(String name) {
        Set<TypeCategory> categories = withNoun(Names.phrase(name));
        if (!categories.isEmpty()) {
            return categories;
        }
        String head = head(name);
        return ANY_WORK.contains(head) ? WORKS : withNoun(head);
    }

    /** What an item may be. A thing that shares its id with its page is still the thing. */
    public static Set<TypeCategory> of(List<String> types) {
        Set<TypeCategory> categories = EnumSet.noneOf(TypeCategory.class);
        boolean isThing = false;
        for (String type : types) {
            Set<TypeCategory> named = BY_TYPE.get(type);
            isThing |= Collections.disjoint(named, PARTS_OF_PAGE);
            categories.addAll(named);
        }
        if (isThing) {
            categories.removeAll(PARTS_OF_PAGE);
        }
        return categories;
    }

    /** Whether an item of these categories is the page itself, or a part of it such as a review or a breadcrumb. */
    public static boolean isPartOfPage(Set<TypeCategory> categories) {
        return !Collections.disjoint(categories, PARTS_OF_PAGE);
    }

    /** Whether an item of these categories is surely one kind of thing. A site may mark itself up as an organisation or a place. */
    static boolean isSpecific(Set<TypeCategory> categories) {
        return categories.size() == 1
                && (WORKS.containsAll(categories) || categories.contains(EVENT) || categories.contains(PERSON));
    }

    /** "series" for "television series", and "city" for "city of Belisk". */
    static String head(String name) {
        String phrase = AFTER_HEAD.matcher(Names.phrase(name)).replaceFirst("");
        return phrase.substring(phrase.lastIndexOf(' ') + 1);
    }

    private static Set<TypeCategory> withNoun(String noun) {
        Set<TypeCategory> categories = EnumSet.noneOf(TypeCategory.class);
        Arrays.stream(values())
                .filter(category -> category.nouns.contains(noun))
                .forEach(categories::add);
        return categories;
    }
}
