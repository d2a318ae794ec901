package dev.okele.extract.markup;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageSource;
import dev.okele.core.page.Region;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.extract.match.TopicMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The matcher and the extractor together, on a few films. */
class MarkupExtractorTest {
    private static final List<String> TITLES =
            List.of("Low Tide", "Tin Orchard", "Seven Ferries", "Marrowgate", "Cold Nab");
    private static final List<String> PEOPLE = List.of("Ann Vey", "Bo Lund", "Cy Orm", "Di Rask", "Ed Pell");
    private static final Entity VELM =
            Entity.builder("kb:velm").label("Velm").type("kb:Film").build();

    private final MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder();
    private final List<Page> pages = new ArrayList<>();

    MarkupExtractorTest() {
        kb.add(VELM)
                .add(Entity.builder("kb:french")
                        .label("French")
                        .type("kb:Language")
                        .build())
                .declare(Declaration.builder("kb:director")
                        .name("director")
                        .range("kb:Person")
                        .build())
                .declare(Declaration.builder("kb:starring")
                        .name("starring")
                        .range("kb:Person")
                        .cardinality(Cardinality.MANY)
                        .build())
                .declare(Declaration.builder("kb:language")
                        .name("language")
                        .range("kb:Language")
                        .build())
                .declare(Declaration.builder("kb:runtime")
                        .name("runtime")
                        .range(Iris.XSD + "double")
                        .unit(Unit.of("min"))
                        .build())
                .declare(Declaration.builder("kb:P1")
                        .name("Drehbuch")
                        .range("kb:Person")
                        .equivalent("https://schema.org/author")
                        .build());
        for (int i = 0; i < TITLES.size(); i++) {
            Entity person = Entity.builder("kb:p" + i)
                    .label(PEOPLE.get(i))
                    .type("kb:Person")
                    .build();
            kb.add(person)
                    .add(Entity.builder("kb:f" + i)
                            .label(TITLES.get(i))
                            .type("kb:Film")
                            .fact("kb:director", person.asValue())
                            .fact("kb:releaseDate", Value.date("199" + i + "-03-18"))
                            .fact("kb:P2", Value.number("" + (6000 + 600 * i)))
                            .build());
        }
    }

    private static String film(String name, String members) {
        return "{'@context': 'https://schema.org', '@type': 'Movie', 'name': '" + name + "', " + members + "}";
    }

    private static String script(String... objects) {
        return "<script type='application/ld+json'>["
                + String.join(",", objects).replace('\'', '"') + "]</script>";
    }

    private Page page(String html) {
        Page page = Page.of("https://reel.example/" + pages.size(), html);
        pages.add(page);
        return page;
    }

    private List<PageMatcher.Match> matches(Entity entity, Page page) {
        return new TopicMatcher().learn(Training.of(kb.build())).match(page, List.of(entity));
    }

    private List<Claim> claims(Entity entity) {
        PageSource source = PageSource.of(pages);
        Training training = Training.of(kb.build()).withPages(source);
        PageMatcher.Model matcher = new TopicMatcher().learn(training);
        Function<Entity, List<Region>> regions = subject -> source.candidates(subject).stream()
                .flatMap(page -> matcher.match(page, List.of(subject)).stream())
                .filter(match -> !match.isNamesake())
                .map(PageMatcher.Match::region)
                .toList();
        List<Property> wanted = training.schema().properties().stream()
                .filter(property -> !entity.properties().contains(property.id()))
                .toList();
        return new MarkupExtractor()
                .learn(training.withRegions(regions))
                .extract(new Request(entity, wanted, regions.apply(entity)));
    }

    private List<String> facts(Entity entity) {
        return claims(entity).stream()
                .map(claim ->
                        claim.property().substring(3) + "=" + claim.value().label())
                .distinct()
                .sorted()
                .toList();
    }

    @Test
    void mapsByDeclarationLabelAndMeaningWithTheirPriors() {
        page(script(film(
                "Velm", "'author': 'Bo Lund', 'director': 'Ann Vey', 'datePublished': '2007-10-19T20:00:00-0400'")));
        assertEquals(List.of("P1=Bo Lund", "director=Ann Vey", "releaseDate=2007-10-19"), facts(VELM));
        List<Claim> claims = claims(VELM);
        assertTrue(claims.get(0).confidence() >= claims.get(1).confidence());
        assertTrue(claims.get(1).confidence() >= claims.get(2).confidence()
                && claims.get(2).confidence() > 0.5);
        Evidence evidence = claims.get(1).evidence().orElseThrow();
        assertEquals("JSON-LD Movie.director (same label)", evidence.pattern());
        assertEquals("Ann Vey", evidence.stated());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'duration': 'PT1H45M' | runtime=105 min
            'duration': {'@type': 'QuantitativeValue', 'value': 1.5, 'unitCode': 'HUR'} | runtime=90 min
            'duration': {'@type': 'QuantitativeValue', 'value': 1.5, 'unitCode': 'Q99'} | ``
            'duration': 'PT0M', 'datePublished': '0001-01-01T00:00:00' | ``
            'additionalProperty': {'name': 'Runtime', 'value': '95', 'unitText': 'minutes'} | runtime=95 min
            'datePublished': 20071019 | releaseDate=2007-10-19
            'datePublished': 'October 2007' | releaseDate=2007-10
            'inLanguage': 'fr-CA' | language=French
            'director': 'Vey, Ann' | director=Ann Vey
            'director': 'Holm, Ida' | ``
            'director': 'N/A' | ``
            'director': 'https://reel.example/people/7' | ``
            'director': {'@id': 'kb:p2'} | director=Cy Orm
            'director': {'givenName': 'Ida', 'familyName': 'O&#39;Holm'} | director=Ida O'Holm
            'director': [{'@value': 'Ида Хольм', '@language': 'ru'}, {'@value': 'Ida Holm', '@language': 'en'}] | director=Ida Holm
            'actor': 'Ann Vey, Ida Holm' | starring=Ann Vey;starring=Ida Holm
            'actor': {'@type': 'PerformanceRole', 'name': 'The Clerk', 'actor': {'name': 'Bo Lund'}} | starring=Bo Lund
            'trailer': {'@type': 'VideoObject', 'duration': 'PT2M'}, 'isBasedOn': {'author': 'Bo Lund'} | ``
            """)
    void readsValuesAsMarkupWritesThem(String members, String expected) {
        page(script(film("Velm", members)));
        assertEquals(expected, String.join(";", facts(VELM)));
    }

    @Test
    void takesNothingFromThePageItsReviewsOrItsBreadcrumbs() {
        page("<h1>Velm</h1>"
                + script(
                        "{'@type': 'WebPage', 'name': 'Velm', 'datePublished': '2022-05-04'}",
                        "{'@type': 'NewsArticle', 'headline': 'Velm', 'author': 'Cy Orm'}",
                        "{'@type': 'BreadcrumbList', 'itemListElement': {'@type': 'ListItem', 'name': 'Velm', 'position': 2}}",
                        "{'@type': 'Review', 'name': 'Velm', 'datePublished': '2021-01-02', 'itemReviewed': "
                                + film("Velm", "'director': 'Ann Vey'") + "}"));
        assertEquals(List.of("director=Ann Vey"), facts(VELM));
    }

    @Test
    void tellsTheFilmFromTheBookAndTheAlbumOfItsName() {
        page(script(
                "{'@type': 'Book', 'name': 'Velm', 'datePublished': '1950'}",
                "{'@type': 'MusicAlbum', 'name': 'Velm', 'datePublished': '1980'}",
                film("Velm", "'datePublished': '2007'")));
        Page book = page("<h1>Velm</h1>" + script("{'@type': 'Book', 'name': 'Velm', 'datePublished': '1950'}"));
        assertEquals(List.of("releaseDate=2007"), facts(VELM));
        assertEquals(List.of(new PageMatcher.Match(VELM, Region.wholePage(book), true)), matches(VELM, book));
    }

    @Test
    void tellsTwoFilmsOfOneNameByAKnownFactOrNotAtAll() {
        page(script(
                film("Velm", "'datePublished': '1950', 'director': 'Bo Lund'"),
                film("Velm", "'datePublished': '2007', 'director': 'Ann Vey'")));
        assertEquals(List.of(), facts(VELM));
        assertEquals(List.of("director=Ann Vey"), facts(dated("2007-10-19")));
        assertEquals(List.of(), facts(dated("1980")));
    }

    private static Entity dated(String date) {
        return VELM.mergedWith(Entity.builder(VELM.id())
                .fact("kb:releaseDate", Value.date(date))
                .build());
    }

    @Test
    void aListPageServesEachOfItsItems() {
        Entity orm = Entity.builder("kb:orm").label("Orm Sound").type("kb:Film").build();
        Page list = page("""
                <h1>New this week</h1><ul>
                <li id=velm itemscope itemtype="http://schema.org/Movie"><a itemprop=name href=/v>Velm</a>
                  <a itemprop=director href=/a>Ann Vey</a>
                <li vocab="http://schema.org/" typeof=Movie><b property=name>Orm Sound (2011)</b>
                  <b property=director>Bo Lund</b></ul>""");
        assertEquals(List.of("director=Ann Vey"), facts(VELM));
        assertEquals(List.of("director=Bo Lund"), facts(orm));
        assertEquals(
                "velm",
                Iterables.getOnlyElement(matches(VELM, list)).region().element().id());
    }

    @Test
    void aPageThatNamesItsTopicOnlyInMarkupMatchesAsAWhole() {
        Page page = page("<h1>Details</h1>"
                + script("{'@type': 'ItemPage', 'mainEntity': " + film("Velm", "'director': 'Ann Vey'") + "}"));
        assertEquals(List.of(new PageMatcher.Match(VELM, Region.wholePage(page), false)), matches(VELM, page));
        assertEquals(List.of("director=Ann Vey"), facts(VELM));
    }

    @Test
    void aListWhoseEntriesAllHaveItsAddressIsAboutNoneOfThem() {
        String members = "'url': 'https://reel.example/0', 'director': 'Ann Vey'";
        Page list = page(script(film("Velm", members), film("Orm Sound", members)));
        assertFalse(Iterables.getOnlyElement(matches(VELM, list)).region().isWholePage());
    }

    @Test
    void anItemNeedsNoNameOnTheEntitysOwnPage() {
        page("<h1>Velm</h1><p itemscope itemtype='http://schema.org/Movie'><b itemprop=director>Ann Vey</b>");
        page("<h1>Velm</h1>" + script(film("Another Film", "'director': 'Bo Lund'")));
        assertEquals(List.of("director=Ann Vey"), facts(VELM));
    }

    @Test
    void anItemWithTheEntitysIdNeedsNoneOfItsNames() {
        page("<h1>Velm</h1>" + script(film("Le Verger", "'sameAs': 'kb:velm', 'director': 'Ann Vey'")));
        assertEquals(List.of("director=Ann Vey"), facts(VELM));
    }

    @Test
    void examplesTeachNewFieldsAndOverruleMisleadingLabels() {
        for (int i = 0; i < TITLES.size(); i++) {
            page(script(film(
                    TITLES.get(i),
                    "'datePublished': '2022-05-0" + (i + 1) + "', 'creator': '" + PEOPLE.get(i)
                            + "', 'releasedEvent': {'startDate': '199" + i + "-03-18'}")));
        }
        page(script(film(
                "Velm",
                "'datePublished': '2022-06-01', 'creator': 'Ida Holm', 'releasedEvent': {'startDate': '2007-10-19'}")));
        assertEquals(List.of("director=Ida Holm", "releaseDate=2007-10-19"), facts(VELM));
        // Five right examples, smoothed towards even odds.
        assertEquals((5 + 2 * 0.5) / (5 + 2), claims(VELM).get(0).confidence(), 1e-9);
    }

    @Test
    void examplesTeachTheUnitThatTheKnowledgeBaseLeavesUnsaid() {
        kb.declare(Declaration.builder("kb:P2").name("duration").build());
        page(script(film("Velm", "'duration': 'PT2H'")));
        // Alone, the page's number can only be held against the sizes of the known ones.
        assertEquals(List.of("P2=7200"), facts(VELM));
        double unproven = claims(VELM).get(0).confidence();
        for (int i = 0; i < TITLES.size(); i++) {
            page(script(film(TITLES.get(i), "'duration': 'PT" + (100 + 10 * i) + "M'")));
        }
        assertEquals(List.of("P2=7200"), facts(VELM));
        assertTrue(claims(VELM).get(0).confidence() > unproven);
    }

    @Test
    void reportsBrokenMarkupAsAFault() {
        Page page = page("<script type='application/ld+json'>{\"name\": </script>");
        assertEquals(1, page.content().faults().size());
    }
}
