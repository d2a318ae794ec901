package dev.okele.spark.release;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import dev.okele.spark.release.ApiType.Member;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the signatures of a compiled type. Inherited members count as its own, so that a member may move up. */
final class Signatures {
    private static final String ROOT = "dev.okele.";

    private Signatures() {}

    /** Empty if the loader has no such type, or if programs cannot see it. */
    static Optional<ApiType> find(String name, ClassLoader loader) {
        try {
            return Optional.<Class<?>>of(Class.forName(ROOT + name, false, loader))
                    .filter(Signatures::isVisible)
                    .map(Signatures::of);
        } catch (ClassNotFoundException gone) {
            return Optional.empty();
        }
    }

    private static ApiType of(Class<?> type) {
        List<Member> members = new ArrayList<>(supertypes(type));
        Stream.of(type.getDeclaredConstructors())
                .filter(Signatures::isVisible)
                .map(constructor -> member(constructor, "", ApiType.CONSTRUCTOR + call(constructor, "")))
                .sorted(comparing(Member::signature))
                .forEach(members::add);
        Stream.concat(fields(type), methods(type))
                .sorted(comparing(Member::name).thenComparing(Member::signature))
                .forEach(members::add);
        return new ApiType(modifier(type), kind(type), text(type), parameters(type), members);
    }

    private static String kind(Class<?> type) {
        if (type.isInterface()) {
            return type.isAnnotation() ? "annotation" : "interface";
        }
        if (type.isEnum()) {
            return "enum";
        }
        return type.isRecord() ? "record" : "class";
    }

    private static String modifier(Class<?> type) {
        if (type.isEnum() || type.isRecord()) {
            return "final";
        }
        if (type.isSealed()) {
            return "sealed";
        }
        return type.isInterface() ? "" : modifier(type.getModifiers());
    }

    private static String modifier(int modifiers) {
        return Modifier.toString(modifiers & (Modifier.ABSTRACT | Modifier.FINAL));
    }

    private static List<Member> supertypes(Class<?> type) {
        // The kind of type says the rest.
        Set<Class<?>> implied = new HashSet<>(List.of(type, Object.class, Record.class));
        if (type.isEnum()) {
            implied.addAll(TypeToken.of(Enum.class).getTypes().rawTypes());
        }
        return TypeToken.of(type).getTypes().stream()
                .filter(above -> !implied.contains(above.getRawType()) && isVisible(above.getRawType()))
                .map(above -> new Member(false, "", ApiType.SUPERTYPE + " " + text(above.getType())))
                .sorted(comparing(Member::signature))
                .toList();
    }

    private static Stream<Member> fields(Class<?> type) {
        Map<String, Field> byName = new LinkedHashMap<>();
        lineage(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                .forEach(field -> byName.putIfAbsent(field.getName(), field));
        return byName.values().stream()
                .filter(field -> isVisible(field) && isOurs(field.getDeclaringClass()))
                .map(field -> member(
                        field, modifier(field.getModifiers()), field.getName() + ": " + text(field.getGenericType())));
    }

    private static Stream<Member> methods(Class<?> type) {
        Map<String, List<Method>> overriding = new LinkedHashMap<>();
        Stream.concat(lineage(type), Stream.of(Object.class))
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .filter(method -> isVisible(method) && isInherited(method, type))
                .forEach(method -> overriding
                        .computeIfAbsent(overrideKey(method, type), key -> new ArrayList<>())
                        .add(method));
        return overriding.values().stream()
                .filter(methods -> methods.stream().noneMatch(other -> comesFromOutside(methods.get(0), other)))
                .map(methods -> methods.get(0))
                .map(method -> member(
                        method,
                        method.getDefaultValue() == null ? modifier(method.getModifiers()) : "",
                        method.getName() + call(method, ": " + text(method.getGenericReturnType()))));
    }

    /** The type and its supertypes, in the order in which their methods override one another. */
    private static Stream<Class<?>> lineage(Class<?> type) {
        return TypeToken.of(type).getTypes().stream()
                .<Class<?>>map(TypeToken::getRawType)
                .sorted(comparing(Class::isInterface));
    }

    private static boolean isInherited(Method method, Class<?> type) {
        Class<?> owner = method.getDeclaringClass();
        return owner == type || !owner.isInterface() || !Modifier.isStatic(method.getModifiers());
    }

    private static String overrideKey(Method method, Class<?> type) {
        return method.getName()
                + Stream.of(method.getGenericParameterTypes())
                        .map(parameter ->
                                TypeToken.of(type).resolveType(parameter).getRawType())
                        .toList();
    }

    /** Such a method, like {@code toString}, is there for as long as the supertype is, with or without an override. */
    private static boolean comesFromOutside(Method method, Method overridden) {
        return !isOurs(overridden.getDeclaringClass())
                && !Modifier.isAbstract(overridden.getModifiers())
                && overridden.getReturnType() == method.getReturnType()
                && (!Modifier.isAbstract(method.getModifiers()) || overridden.getDeclaringClass() == Object.class);
    }

    private static Member member(java.lang.reflect.Member member, String modifier, String signature) {
        int modifiers = member.getModifiers();
        return new Member(
                Modifier.isProtected(modifiers), modifier, (Modifier.isStatic(modifiers) ? "static " : "") + signature);
    }

    private static String call(Executable executable, String result) {
        String arguments = list(executable.getGenericParameterTypes(), ", ");
        String checked = Stream.of(executable.getGenericExceptionTypes())
                .filter(thrown -> !TypeToken.of(thrown).isSubtypeOf(RuntimeException.class)
                        && !TypeToken.of(thrown).isSubtypeOf(Error.class))
                .map(Signatures::text)
                .sorted()
                .collect(joining(", "));
        return parameters(executable)
                + "(" + (executable.isVarArgs() ? arguments.replaceFirst("\\[]$", "...") : arguments) + ")"
                + result
                + (checked.isEmpty() ? "" : " throws " + checked);
    }

    private static String parameters(GenericDeclaration declaration) {
        return declaration.getTypeParameters().length == 0
                ? ""
                : Stream.of(declaration.getTypeParameters())
                        .map(variable -> text(variable) + bounds(" extends ", variable.getBounds()))
                        .collect(joining(", ", "<", ">"));
    }

    private static String bounds(String keyword, Type[] bounds) {
        return bounds.length == 0 || Arrays.equals(bounds, new Type[] {Object.class})
                ? ""
                : keyword + list(bounds, " & ");
    }

    private static String list(Type[] types, String separator) {
        return Stream.of(types).map(Signatures::text).collect(joining(separator));
    }

    private static String text(Type type) {
        if (type instanceof ParameterizedType generic) {
            return text(generic.getRawType()) + "<" + list(generic.getActualTypeArguments(), ", ") + ">";
        }
        if (type instanceof GenericArrayType array) {
            return text(array.getGenericComponentType()) + "[]";
        }
        if (type instanceof WildcardType wildcard) {
            return "?" + bounds(" extends ", wildcard.getUpperBounds()) + bounds(" super ", wildcard.getLowerBounds());
        }
        if (type instanceof TypeVariable<?> variable) {
            // By position, since a type variable may be renamed.
            GenericDeclaration owner = variable.getGenericDeclaration();
            return (owner instanceof Class ? "T" : "M")
                    + List.of(owner.getTypeParameters()).indexOf(variable);
        }
        return type.getTypeName().replaceFirst("^(dev\\.okele\\.|java\\.(lang|util)\\.(?=[A-Z]))", "");
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith(ROOT);
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers()) && (!type.isMemberClass() || isVisible(type.getDeclaringClass()));
    }

    private static boolean isVisible(java.lang.reflect.Member member) {
        return isVisible(member.getModifiers()) && !member.isSynthetic();
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
