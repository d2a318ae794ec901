package dev.okele.core.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.okele.core.InputException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What reflection says of a stored class, worked out once. */
final class Layout {
    private static final ClassValue<Layout> OF_CLASS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    /** A record's components; for a {@link Storable}, the one type is that of its record. */
    final List<String> names = new ArrayList<>();

    final List<Type> types = new ArrayList<>();

    /** By place, what the components that a file may lack are then. */
    final Map<Integer, Object> defaults = new HashMap<>();

    /** An enum's constants, or a sealed interface's records, by their stored names. */
    final BiMap<String, Object> choices = HashBiMap.create();

    private final List<Method> accessors = new ArrayList<>();
    private final Class<?> type;
    private @Nullable Constructor<?> constructor;

    private Layout(Class<?> type) {
        this.type = type;
        try {
            describe();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalArgumentException(type.getName() + " cannot be stored: " + failure, failure);
        }
    }

    static Layout of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static Class<?> raw(Type type) {
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        checkArgument(raw instanceof Class, "%s cannot be stored", type);
        return (Class<?>) raw;
    }

    static Type argument(Type type, int place) {
        checkArgument(type instanceof ParameterizedType, "%s cannot be stored without its type arguments", type);
        return ((ParameterizedType) type).getActualTypeArguments()[place];
    }

    private void describe() throws ReflectiveOperationException {
        if (Storable.class.isAssignableFrom(type)) {
            Class<?> form = type.getMethod("stored").getReturnType();
            types.add(form);
            constructor = type.getDeclaredConstructor(form);
            constructor.setAccessible(true);
        } else if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                if (component.getType() == Optional.class) {
                    defaults.put(names.size(), Optional.empty());
                } else if (component.isAnnotationPresent(EmptyIfAbsent.class)) {
                    defaults.put(names.size(), List.of());
                }
                accessors.add(accessor);
                names.add(storedName(component, component.getName()));
                types.add(component.getGenericType());
            }
            constructor = type.getDeclaredConstructor(
                    accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } else if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                Field field = type.getField(((Enum<?>) constant).name());
                choices.put(storedName(field, field.getName()), constant);
            }
        } else {
            checkArgument(
                    type.isSealed(), "%s cannot be stored: it is no record, enum or sealed interface", type.getName());
            for (Class<?> variant : type.getPermittedSubclasses()) {
                choices.put(storedName(variant, variant.getSimpleName()), variant);
            }
        }
    }

    private static String storedName(AnnotatedElement element, String own) {
        StoredAs renamed = element.getAnnotation(StoredAs.class);
        return renamed == null ? own : renamed.value();
    }

    @Nullable
    Object component(Object record, int place) {
        try {
            return accessors.get(place).invoke(record);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    Object construct(Object... arguments) {
        try {
            return requireNonNull(constructor).newInstance(arguments);
        } catch (InvocationTargetException refusal) {
            Throwable cause = requireNonNull(refusal.getCause());
            Throwables.throwIfInstanceOf(cause, Error.class);
            throw new InputException("an invalid " + type.getSimpleName() + ": " + cause.getMessage(), cause);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
