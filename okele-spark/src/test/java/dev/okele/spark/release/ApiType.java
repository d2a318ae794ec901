package dev.okele.spark.release;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a program can use of one public type. Names leave out {@code dev.okele}, {@code java.lang} and {@code java.util}.
 *
 * @param modifier {@code abstract}, {@code final}, {@code sealed} or empty
 * @param kind {@code class}, {@code interface}, {@code record}, {@code enum} or {@code annotation}
 * @param name the binary name, such as {@code core.page.Page$View}
 * @param parameters the type parameters in angle brackets, or empty
 * @param members its supertypes, and its own and inherited members
 */
record ApiType(String modifier, String kind, String name, String parameters, List<Member> members) {
    static final String CONSTRUCTOR = "new";
    static final String SUPERTYPE = "extends";

    private static final Pattern NAME = Pattern.compile("[\\w$]+(\\.[\\w$]+)*");

    /**
     * A constructor, method, field or supertype.
     *
     * @param modifier {@code abstract}, {@code final} or empty
     * @param signature all that must stay as it is, such as {@code static of(String): core.page.Page}
     */
    record Member(boolean isProtected, String modifier, String signature) {
        String name() {
            return names().filter(name -> !name.equals("static")).findFirst().orElseThrow();
        }

        /** Its own name, and those of the types that it refers to. */
        Stream<String> names() {
            return namesIn(signature);
        }

        boolean isAbstract() {
            return modifier.equals("abstract");
        }
    }

    static Stream<String> namesIn(String text) {
        return NAME.matcher(text).results().map(MatchResult::group);
    }

    /** The name as a program that imports the outermost type writes it, such as {@code Page.View}. */
    String shortName() {
        return name.substring(name.lastIndexOf('.') + 1).replace('$', '.');
    }

    /** The name of the type that this one is nested in, or its own. */
    String outerName() {
        return name.contains("$") ? name.substring(0, name.lastIndexOf('$')) : name;
    }

    boolean hasConstructor() {
        return members.stream().anyMatch(member -> member.name().equals(CONSTRUCTOR));
    }

    /** Whether a program can implement or extend it. */
    boolean isExtensible() {
        return !modifier.equals("final")
                && !modifier.equals("sealed")
                && (kind.equals("interface") || kind.equals("annotation") || hasConstructor());
    }

    /** Whether a lambda can implement it. */
    boolean isFunctional() {
        return kind.equals("interface")
                && isExtensible()
                && members.stream().filter(Member::isAbstract).count() == 1;
    }
}
