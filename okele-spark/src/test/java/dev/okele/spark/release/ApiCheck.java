package dev.okele.spark.release;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.okele.spark.release.Compatibility.Break;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Holds the library against a release.
 *
 * @param forbidden the breaks of what is pinned
 * @param retired the breaks of the rest of the Javadoc, which need an upgrade step
 */
record ApiCheck(List<Break> forbidden, List<Break> retired) {
    /** A section with its subsections. */
    private static final Pattern UPGRADING = Pattern.compile("(?ms)^(#+) Upgrad.*?(?=^(?!\\1#)#+ |\\z)");

    static ApiCheck of(List<ApiType> released, Pins pins, ClassLoader current) {
        List<Break> breaks = released.stream()
                // A nested type goes with its outer one.
                .filter(type -> type.outerName().equals(type.name())
                        || Signatures.find(type.outerName(), current).isPresent())
                .flatMap(type -> Compatibility.breaks(type, Signatures.find(type.name(), current)).stream())
                .toList();
        return new ApiCheck(
                breaks.stream().filter(pins::forbids).toList(),
                breaks.stream().filter(change -> !pins.forbids(change)).toList());
    }

    /** The retired types and members that no section "Upgrading" of the changelog names in code font. */
    List<String> missingFrom(String changelog) {
        List<String> names = UPGRADING
                .matcher(changelog)
                .results()
                .flatMap(section -> Pins.codeIn(section.group()))
                .flatMap(ApiType::namesIn)
                .map(ApiCheck::withoutPackage)
                .toList();
        return retired.stream()
                .map(Break::name)
                .distinct()
                .filter(name -> !names.contains(name))
                .toList();
    }

    private static String withoutPackage(String name) {
        return Splitter.on('.')
                .splitToStream(name)
                .dropWhile(part -> !Character.isUpperCase(part.charAt(0)))
                .collect(joining("."));
    }
}
