package dev.okele.spark.release;

import dev.okele.spark.release.ApiType.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the changes to a type that stop a program from compiling or linking. Additions are none of them. */
final class Compatibility {
    /** An incompatible change to a member, or else to the type as a whole. */
    record Break(ApiType type, Optional<Member> member, String cause) {
        /** How a changelog names it: {@code Page} or {@code Page.dropDocument}. A constructor goes by its type. */
        String name() {
            return type.shortName()
                    + member.map(Member::name)
                            .filter(name -> !name.equals(ApiType.CONSTRUCTOR) && !name.equals(ApiType.SUPERTYPE))
                            .map(name -> "." + name)
                            .orElse("");
        }

        @Override
        public String toString() {
            return type.name()
                    + member.map(lost -> " [" + lost.signature() + "]").orElse("") + " " + cause;
        }
    }

    private Compatibility() {}

    static List<Break> breaks(ApiType released, Optional<ApiType> current) {
        if (current.isEmpty()) {
            return List.of(new Break(released, Optional.empty(), "is gone"));
        }
        List<Break> breaks = new ArrayList<>();
        typeChanges(released, current.get()).forEach(cause -> breaks.add(new Break(released, Optional.empty(), cause)));
        for (Member member : released.members()) {
            memberChange(released, member, current.get())
                    .ifPresent(cause -> breaks.add(new Break(released, Optional.of(member), cause)));
        }
        return breaks;
    }

    private static List<String> typeChanges(ApiType was, ApiType now) {
        List<String> causes = new ArrayList<>();
        if (!was.kind().equals(now.kind())
                && !(was.kind().equals("class") && now.kind().equals("record"))) {
            causes.add("has turned from " + was.kind() + " to " + now.kind());
        }
        if (!was.parameters().equals(now.parameters())) {
            causes.add("has other type parameters");
        }
        if (was.hasConstructor()
                && !was.modifier().equals("abstract")
                && now.modifier().equals("abstract")) {
            causes.add("is now abstract");
        }
        if (was.isExtensible() && !now.isExtensible()) {
            causes.add("can no longer be extended");
        }
        if (was.isExtensible()) {
            now.members().stream()
                    .filter(Member::isAbstract)
                    .filter(added -> was.members().stream().noneMatch(old -> old.isAbstract() && serves(added, old)))
                    .forEach(added -> causes.add("has a new abstract method, " + added.signature()));
        }
        if (was.isFunctional() && now.members().stream().noneMatch(Member::isAbstract)) {
            causes.add("can no longer be a lambda");
        }
        return causes;
    }

    private static Optional<String> memberChange(ApiType type, Member was, ApiType current) {
        Optional<Member> now =
                current.members().stream().filter(member -> serves(member, was)).findFirst();
        if (now.isEmpty()) {
            return Optional.of("is gone or has changed");
        }
        if (now.get().isProtected() && !was.isProtected()) {
            return Optional.of("is now protected");
        }
        boolean isField = !was.signature().contains("(");
        boolean becameFinal =
                now.get().modifier().equals("final") && !was.modifier().equals("final");
        return becameFinal && (isField || type.isExtensible()) ? Optional.of("is now final") : Optional.empty();
    }

    /**
     * Checked exceptions are part of a signature, since dropping one breaks a {@code catch} as adding one breaks a call.
     * An array may become varargs.
     */
    private static boolean serves(Member now, Member was) {
        return now.signature().equals(was.signature())
                || now.signature().replace("...", "[]").equals(was.signature());
    }
}
