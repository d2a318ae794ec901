package dev.okele.core.store;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Primitives;
import dev.okele.core.InputException;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a tree into a value of the type that the program asks for. The tree chooses only among that type's own cases. */
final class ValueMaker {
    /** Reading a decimal number takes time that grows with the square of its length. */
    private static final int LONGEST_NUMBER = 1000;

    private ValueMaker() {}

    static Object toValue(Type type, Object tree) {
        Class<?> raw = Primitives.wrap(Layout.raw(type));
        if (raw == String.class || raw == Boolean.class || raw == Long.class || raw == Double.class) {
            return node(raw, tree, type);
        } else if (raw == Float.class) {
            return node(Double.class, tree, type).floatValue();
        } else if (raw == Integer.class || raw == BigDecimal.class || raw == Instant.class) {
            return parsed(raw, tree);
        } else if (raw == Data.class) {
            return new Data(tree);
        } else if (raw.isArray()) {
            return array(raw, tree);
        } else if (raw == Optional.class) {
            return list(Layout.argument(type, 0), tree).stream().findFirst();
        } else if (raw == List.class) {
            return list(Layout.argument(type, 0), tree);
        } else if (raw == Set.class) {
            return ImmutableSet.copyOf(list(Layout.argument(type, 0), tree));
        } else if (raw == Map.class) {
            return map(type, tree);
        }
        return object(raw, tree);
    }

    private static Object parsed(Class<?> type, Object tree) {
        try {
            if (type == Integer.class) {
                return Math.toIntExact(node(Long.class, tree, type));
            }
            String text = node(String.class, tree, type);
            if (text.length() > LONGEST_NUMBER) {
                throw misfit(type);
            }
            return type == Instant.class ? Instant.parse(text) : new BigDecimal(text);
        } catch (ArithmeticException | NumberFormatException | DateTimeException malformed) {
            throw misfit(type);
        }
    }

    private static Object object(Class<?> type, Object tree) {
        Layout layout = Layout.of(type);
        if (Storable.class.isAssignableFrom(type)) {
            return layout.construct(toValue(layout.types.get(0), tree));
        }
        if (type.isEnum()) {
            return choice(type, node(String.class, tree, type));
        }
        Fields fields = node(Fields.class, tree, type);
        if (!type.isRecord()) {
            if (fields.names().size() != 1) {
                throw misfit(type);
            }
            return object(
                    (Class<?>) choice(type, fields.names().get(0)),
                    fields.values().get(0));
        }
        Object[] arguments = new Object[layout.names.size()];
        for (int place = 0; place < arguments.length; place++) {
            Type component = layout.types.get(place);
            int stored = fields.names().indexOf(layout.names.get(place));
            Object argument = stored < 0
                    ? layout.defaults.get(place)
                    : toValue(component, fields.values().get(stored));
            if (argument == null) {
                throw new InputException("a " + type.getSimpleName() + " without its " + layout.names.get(place));
            }
            arguments[place] = argument;
        }
        return layout.construct(arguments);
    }

    private static Object choice(Class<?> type, String name) {
        Object choice = Layout.of(type).choices.get(name);
        if (choice == null) {
            throw new InputException("an unknown kind of " + type.getSimpleName());
        }
        return choice;
    }

    private static Object array(Class<?> type, Object tree) {
        Class<?> element = type.getComponentType();
        return element.isPrimitive()
                ? node(type, tree, type)
                : list(element, tree).toArray((Object[]) Array.newInstance(element, 0));
    }

    private static List<Object> list(Type element, Object tree) {
        List<?> trees = node(List.class, tree, List.class);
        ImmutableList.Builder<Object> values = ImmutableList.builderWithExpectedSize(trees.size());
        trees.forEach(each -> values.add(toValue(element, each)));
        return values.build();
    }

    private static Object map(Type type, Object tree) {
        ImmutableMap.Builder<Object, Object> map = ImmutableMap.builder();
        List<?> pairs = node(List.class, tree, Map.class);
        for (Object entry : pairs) {
            if (!(entry instanceof List<?> pair) || pair.size() != 2) {
                throw misfit(Map.class);
            }
            map.put(toValue(Layout.argument(type, 0), pair.get(0)), toValue(Layout.argument(type, 1), pair.get(1)));
        }
        return map.buildKeepingLast();
    }

    private static <T> T node(Class<T> kind, Object tree, Type wanted) {
        if (!kind.isInstance(tree)) {
            throw misfit(wanted);
        }
        return kind.cast(tree);
    }

    private static InputException misfit(Type wanted) {
        return new InputException("something else where a " + Layout.raw(wanted).getSimpleName() + " belongs");
    }
}
