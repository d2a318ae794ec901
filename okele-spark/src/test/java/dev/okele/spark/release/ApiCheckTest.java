package dev.okele.spark.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.okele.spark.release.Compatibility.Break;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks one small library against another. Their types are nested in a class {@code Lib}, where they are public. */
class ApiCheckTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', textBlock = """
            class A {}                               | class B {}                                 | is gone
            class A { public void f() {} }           | class A {}                                 | [f(): void] is gone
            class A { public void f() {} }           | class A { void f() {} }                    | [f(): void] is gone
            class A { public void f() {} }           | class A { protected void f() {} }          | is now protected
            class A { protected void f() {} }        | class A {}                                 | [f(): void] is gone
            class A { public void f() {} }           | class A { public static void f() {} }      | [f(): void] is gone
            class A { public static void f() {} }    | class A { public void f() {} }             | [static f(): void] is gone
            class A { public void f() {} }           | class A { public final void f() {} }       | is now final
            class A { public int n; }                | class A { public final int n = 1; }        | is now final
            class A { public int n; }                | class A { public long n; }                 | [n: int] is gone
            class A {}                               | class A { public A(int n) {} }             | [new()] is gone
            class A {}                               | final class A {}                           | can no longer be extended
            class A {}                               | abstract class A {}                        | is now abstract
            abstract class A {}                      | interface A {}                             | from class to interface
            abstract class A {}                      | abstract class A { protected abstract void f(); } | new abstract method, f()
            interface A {}                           | sealed interface A {} record B() implements A {} | can no longer be extended
            interface A { void f(); }                | interface A { void f(); void g(); }        | new abstract method, g()
            interface A { default void f() {} }      | interface A { void f(); }                  | new abstract method, f()
            interface A { void f(); }                | interface A extends AutoCloseable { void f(); } | new abstract method, close()
            interface A { void f(); }                | interface A { default void f() {} }        | can no longer be a lambda
            interface A { void f(int n); }           | interface A { void f(long n); }            | [f(int): void] is gone
            interface A { void f(int... n); }        | interface A { void f(int[] n); }           | [f(int...): void] is gone
            interface A { Object f(); }              | interface A { String f(); }                | [f(): Object] is gone
            interface A { List<String> f(); }        | interface A { List<Integer> f(); }         | [f(): List<String>] is gone
            interface A { void f(List<? extends A> a); } | interface A { void f(List<A> a); }     | [f(List<? extends
            interface A { <T> void f(List<T> t); }   | interface A { <T extends A> void f(List<T> t); } | [f<M0>(List<M0>): void] is gone
            interface A<T> {}                        | interface A<T, U> {}                       | has other type parameters
            interface A<T> {}                        | interface A<T extends Number> {}           | has other type parameters
            interface A<T, U> { T f(); }             | interface A<T, U> { U f(); }               | [f(): T0] is gone
            interface A { void f(); }                | interface A { void f() throws IOException; } | [f(): void] is gone
            interface A { void f() throws IOException; } | interface A { void f(); }              | IOException] is gone
            class A implements Serializable {}       | class A {}                                 | [extends java.io.Serializable] is gone
            class A extends RuntimeException {}      | class A extends Exception {}               | [extends RuntimeException] is gone
            interface A extends Comparable<A> {}     | interface A extends Comparable<String> {}  | [extends Comparable<
            enum A { X, Y }                          | enum A { X }                               | [static Y:
            record A(int a) {}                       | record A(int a, int b) {}                  | [new(int)] is gone
            record A(int a) {}                       | record A(int b) {}                         | [a(): int] is gone
            @interface A {}                          | @interface A { int n(); }                  | new abstract method, n()
            interface A { B b(); } interface B { void f(); } | interface A { B b(); } interface B {} | $B [f(): void] is gone
            interface A extends B {} interface B { void f(); } | interface A extends B { void f(); } interface B {} | $B [f(): void] is gone
            sealed interface A {} record B(int n) implements A {} | sealed interface A {} record B() implements A {} | $B [n(): int] is gone
            """)
    void aBreakOfWhatIsNamedOrReachedIsForbidden(String before, String after, String message) throws IOException {
        String forbidden = check(before, after, Set.of()).forbidden().toString();
        assertTrue(forbidden.contains(message), forbidden);
    }

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', textBlock = """
            class A {}                               | class A implements Serializable { public int n; public void f() {} } class B {}
            class A { void f() {} private int n; }   | class A {}
            class A { protected void f() {} }        | class A { public void f() {} }
            class A { public void f() {} }           | class A extends B {} class B { public void f() {} }
            class A { public String toString() { return null; } } | class A {}
            final class A {}                         | class A {}
            final class A {}                         | record A() {}
            class A { private A() {} public void f() {} } | final class A { private A() {} public final void f() {} }
            interface A { void f(); }                | interface A { void f(); default void g() {} static void h() {} }
            interface A { void f(); }                | interface A extends B {} interface B { void f(); }
            interface A { void f(); void g(); }      | interface A { void f(); default void g() {} }
            interface A { void f(); }                | interface A { void f() throws IllegalStateException; }
            interface A { void f(int[] n); }         | interface A { void f(int... n); }
            interface A<T> { <U> T f(U u); }         | interface A<X> { <Y> X f(Y y); }
            class A { public int compareTo(A a) { return 0; } } | class A implements Comparable<A> { public int compareTo(A a) { return 0; } }
            sealed interface A {} record B() implements A {} | sealed interface A { int n(); } record B() implements A { public int n() { return 0; } }
            enum A { X }                             | enum A { X, Y }
            record A(int a) {}                       | record A(int a, int b) { public A(int a) { this(a, 0); } }
            @interface A {}                          | @interface A { int n() default 0; }
            """)
    void aCompatibleChangePasses(String before, String after) throws IOException {
        assertEquals(new ApiCheck(List.of(), List.of()), check(before, after, Set.of()));
    }

    @Test
    void whatIsNotPinnedMayGoOnlyWithAnUpgradeStep() throws IOException {
        ApiCheck check = check(
                "interface A { void f(); B drop(); } interface B { class Inner {} } interface C { void g(); }",
                "interface A { void f(); } interface C {}",
                Set.of("Lib.A.drop"));

        assertEquals(List.of(), check.forbidden());
        List<String> gone = List.of("Lib.A.drop", "Lib.B", "Lib.C", "Lib.C.g");
        assertEquals(gone, check.retired().stream().map(Break::name).toList());
        assertEquals(gone, check.missingFrom("## 0.2\n\n- `Lib.A.drop`, `Lib.B`, `Lib.C` and `Lib.C.g` are faster."));
        assertEquals(List.of("Lib.B", "Lib.C"), check.missingFrom("""
                ## Upgrading

                - Leave out `Lib.A.drop()`, Lib.B and `Lib.Base`.

                ### Rarely

                - For `dev.okele.small.Lib.C.g`, call `f`.

                ## 0.1

                - `Lib.B` is new.
                """));
    }

    @ParameterizedTest
    @CsvSource({"f(): void, a.f()", "static f(): void, A.f()", "static f(): void, f"})
    void aMemberThatTheManualNamesCannotBeExempt(String member, String code) {
        List<ApiType> released = ApiSnapshot.read("class small.A\n  " + member);
        assertThrows(IllegalArgumentException.class, () -> new Pins(released, "Call `" + code + "`.", Set.of("A.f")));
    }

    private ApiCheck check(String before, String after, Set<String> exempt) throws IOException {
        Path classes = compile("before", before);
        List<ApiType> released;
        try (URLClassLoader loader = loader(classes);
                Stream<Path> files = Files.list(classes.resolve("dev/okele/small"))) {
            released = ApiSnapshot.read(ApiSnapshot.write(
                    files.map(file -> "small." + file.getFileName().toString().replace(".class", ""))
                            .sorted()
                            .flatMap(name -> Signatures.find(name, loader).stream())
                            .toList()));
        }
        Pins pins = new Pins(released, "Use `Lib.A`, which is no B, with `b` and `c`.", exempt);
        try (URLClassLoader loader = loader(compile("after", after))) {
            return ApiCheck.of(released, pins, loader);
        }
    }

    private Path compile(String version, String types) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(version));
        Path source = Files.writeString(
                classes.resolve("Lib.java"),
                "package dev.okele.small; import java.io.*; import java.util.*; public interface Lib { " + types
                        + " }");
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-cp", classes.toString(), "-d", classes.toString(), source.toString()));
        return classes;
    }

    private static URLClassLoader loader(Path classes) throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, null);
    }
}
