package dev.okele.spark.release;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Programs that were written for 0.1.0 still compile and link. It is here because this module sees all the others. */
class ReleasedApiTest {
    private static final Path RELEASE = Path.of("src/test/release/0.1.0");

    /** Members of pinned types that only the library's own modules need. They may go, with an upgrade step. */
    private static final Set<String> EXEMPT = Set.of("Page.dropDocument", "ClaimsFile.ofPart", "TripleFile.forEach");

    private static List<ApiType> released;
    private static Pins pins;
    private static ApiCheck check;

    @BeforeAll
    static void compare() throws IOException {
        released = ApiSnapshot.read(Files.readString(RELEASE.resolve("api.txt")));
        pins = new Pins(released, Files.readString(RELEASE.resolve("manual.md")), EXEMPT);
        check = ApiCheck.of(released, pins, ReleasedApiTest.class.getClassLoader());
    }

    @Test
    void whatTheManualNamesOrReachesIsUnbroken() {
        assertTrue(
                check.forbidden().isEmpty(),
                check.forbidden().stream()
                        .map(Object::toString)
                        .collect(joining("\n", "These changes break programs written from the manual:\n", "\n")));
    }

    @Test
    void whateverElseWentHasAnUpgradeStep() throws IOException {
        System.out.println(released.stream()
                .filter(type -> !pins.holds(type))
                .map(ApiType::shortName)
                .sorted()
                .collect(joining(", ", "Released types that may go with an upgrade step: ", "")));
        check.retired().forEach(change -> System.out.println("Retired: " + change));
        assertEquals(
                List.of(),
                check.missingFrom(Files.readString(Path.of("../CHANGELOG.md"))),
                "Name these in code font, with their upgrade steps, under a heading \"Upgrading\" in CHANGELOG.md");
    }

    @Test
    void theManualPinsWhatUsersNeed() {
        List<String> needed = List.of(
                "Okele", // in a sample
                "EnricherBuilder", // in code font
                "Page.View",
                "MarkupValue.Literal",
                "Popularity", // by its name as a component
                "Entity.Builder", // returned by a pinned method
                "Workers", // taken by one
                "Component", // a supertype
                "DateValue");
        List<String> pinned =
                released.stream().filter(pins::holds).map(ApiType::shortName).toList();
        assertEquals(
                List.of(),
                needed.stream().filter(name -> !pinned.contains(name)).toList());
        assertEquals(
                List.of(),
                pinned.stream()
                        .filter(
                                Set.of("Cells", "TableReader.Row", "ValueColumn", "LockedFolder", "IndexShard.Hit")
                                        ::contains)
                        .toList());
    }
}
