package dev.okele.spark.release;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.reflect.ClassPath;
import dev.okele.spark.release.ApiType.Member;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The text form of a release's signatures: a paragraph for each type, with a line for each member. */
final class ApiSnapshot {
    /** The packages that the Javadoc leaves out. */
    static final Pattern INTERNAL =
            Pattern.compile("(core\\.outline|extract\\.grid|extract\\.read|graph\\.usage)\\..*");

    private static final Pattern TYPE = Pattern.compile("(?:(abstract|final|sealed) )?(\\w+) ([\\w.$]+)(.*)");
    private static final Pattern MEMBER = Pattern.compile(" {2}(protected )?(?:(abstract|final) )?(.+)");

    private ApiSnapshot() {}

    /** Prints the snapshot of the library on the class path, for a new release. */
    public static void main(String[] arguments) throws IOException {
        ClassLoader loader = ApiSnapshot.class.getClassLoader();
        System.out.print(write(ClassPath.from(loader).getAllClasses().stream()
                .map(ClassPath.ClassInfo::getName)
                .filter(name -> name.startsWith("dev.okele.") && !name.startsWith(ApiSnapshot.class.getPackageName()))
                .map(name -> name.substring("dev.okele.".length()))
                .filter(INTERNAL.asMatchPredicate().negate())
                .sorted()
                .flatMap(name -> Signatures.find(name, loader).stream())
                .toList()));
    }

    static String write(List<ApiType> types) {
        return types.stream()
                .map(type -> words(type.modifier(), type.kind(), type.name() + type.parameters()) + "\n"
                        + type.members().stream().map(ApiSnapshot::line).collect(joining()))
                .collect(joining("\n"));
    }

    private static String line(Member member) {
        return "  " + words(member.isProtected() ? "protected" : "", member.modifier(), member.signature()) + "\n";
    }

    private static String words(String... words) {
        return Stream.of(words).filter(word -> !word.isEmpty()).collect(joining(" "));
    }

    static List<ApiType> read(String text) {
        return Splitter.on("\n\n")
                .splitToStream(text)
                .map(paragraph -> type(paragraph.lines().toList()))
                .toList();
    }

    private static ApiType type(List<String> lines) {
        Matcher type = match(TYPE, lines.get(0));
        List<Member> members = lines.stream()
                .skip(1)
                .map(line -> match(MEMBER, line))
                .map(line -> new Member(line.group(1) != null, Strings.nullToEmpty(line.group(2)), line.group(3)))
                .toList();
        return new ApiType(Strings.nullToEmpty(type.group(1)), type.group(2), type.group(3), type.group(4), members);
    }

    private static Matcher match(Pattern pattern, String line) {
        Matcher matcher = pattern.matcher(line);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("not a line of a snapshot: " + line);
        }
        return matcher;
    }
}
