package dev.okele.spark.release;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.okele.spark.release.ApiType.Member;
import dev.okele.spark.release.Compatibility.Break;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The part of a release that may never break: the types that its manual names in code, with all their members, and the
 * types that their signatures reach.
 */
final class Pins {
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`]+`");

    private final Map<String, ApiType> types;
    private final Set<String> exempt;
    private final Set<String> spans = new HashSet<>();
    private final Set<String> words = new HashSet<>();
    private final Set<String> pinned = new HashSet<>();

    /** @param exempt members that the manual does not name and that are not to be pinned, as {@code Type.member} */
    Pins(List<ApiType> released, String manual, Set<String> exempt) {
        this.types = Maps.uniqueIndex(released, ApiType::name);
        this.exempt = exempt;
        codeIn(manual).forEach(code -> {
            spans.add(code);
            Splitter.onPattern("\\W+").split(code).forEach(words::add);
        });
        for (ApiType type : released) {
            for (Member member : type.members()) {
                if (isExempt(type, member) && isNamed(type, member)) {
                    throw new IllegalArgumentException(
                            "the manual names " + qualified(type, member) + ", so it stays pinned");
                }
            }
        }
        // Pinning a type may pin those that are nested in it, or that it permits.
        for (int before = -1; before < pinned.size(); ) {
            before = pinned.size();
            released.stream().filter(type -> isNamed(type) || isPermitted(type)).forEach(type -> reach(type.name()));
        }
    }

    /** The code spans and blocks of a Markdown text. */
    static Stream<String> codeIn(String markdown) {
        return CODE.matcher(markdown).results().map(code -> code.group().replace("`", ""));
    }

    boolean holds(ApiType type) {
        return pinned.contains(type.name());
    }

    boolean forbids(Break change) {
        return holds(change.type())
                && change.member()
                        .map(member -> !isExempt(change.type(), member))
                        .orElse(true);
    }

    private boolean isNamed(ApiType type) {
        String simpleName = Iterables.getLast(Splitter.on('.').split(type.shortName()));
        if (!type.outerName().equals(type.name())) {
            // Words such as Row and Builder mean a nested type only beside its outer one.
            return pinned.contains(type.outerName()) && words.contains(simpleName);
        }
        // A word in lower case names a type only as the name of a component, such as web-tables, or of a package.
        return words.contains(simpleName)
                || (supertypes(type).anyMatch("core.Component"::equals)
                        && spans.contains(CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_HYPHEN, simpleName)))
                || (type.name().matches(".*\\..*\\..*")
                        && spans.contains(type.name().substring(0, type.name().lastIndexOf('.'))));
    }

    private boolean isNamed(ApiType type, Member member) {
        return member.signature().startsWith("static ")
                ? spans.contains(member.name())
                        || spans.stream().anyMatch(code -> code.contains(qualified(type, member)))
                : words.contains(member.name());
    }

    private boolean isPermitted(ApiType type) {
        return supertypes(type)
                .anyMatch(above ->
                        pinned.contains(above) && types.get(above).modifier().equals("sealed"));
    }

    private static Stream<String> supertypes(ApiType type) {
        return type.members().stream()
                .filter(member -> member.name().equals(ApiType.SUPERTYPE))
                .flatMap(member -> member.names().skip(1).limit(1));
    }

    private void reach(String name) {
        ApiType type = types.get(name);
        if (type != null && pinned.add(name)) {
            reach(type.outerName());
            ApiType.namesIn(type.parameters()).forEach(this::reach);
            type.members().stream()
                    .filter(member -> !isExempt(type, member))
                    .flatMap(Member::names)
                    .forEach(this::reach);
        }
    }

    private boolean isExempt(ApiType type, Member member) {
        return exempt.contains(qualified(type, member));
    }

    private static String qualified(ApiType type, Member member) {
        return type.shortName() + "." + member.name();
    }
}
