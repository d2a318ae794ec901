package dev.okele.core.enrich;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.okele.core.claim.Claim;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Makes one entity of the spellings that different voices give a value that is new to the knowledge base: "A. Tarrow",
 * "Tarrow, Anna" and "Anna Tarrow". Names that one voice lists side by side stay apart.
 */
final class Respelling {
    /** Past this many values on one property, comparing all pairs would cost more than it finds. */
    private static final int MAX_VALUES = 200;

    private Respelling() {}

    /** The claims on one property, each new entity replaced by the fuller or better-known name that it stands for. */
    static List<Claim> unify(List<Claim> claims) {
        SetMultimap<String, String> voices =
                MultimapBuilder.hashKeys().hashSetValues().build();
        Map<String, EntityValue> values = new TreeMap<>();
        for (Claim claim : claims) {
            if (claim.value() instanceof EntityValue entity) {
                voices.put(entity.id(), claim.voice());
                values.putIfAbsent(entity.id(), entity);
            }
        }
        if (values.size() < 2 || values.size() > MAX_VALUES) {
            return claims;
        }
        List<EntityValue> bestFirst = values.values().stream()
                .sorted(Comparator.comparing(EntityValue::isNew)
                        .thenComparingInt(entity -> -Names.key(entity.label()).length())
                        .thenComparingInt(entity -> -voices.get(entity.id()).size())
                        .thenComparing(entity -> entity.label().contains(",")))
                .toList();
        List<EntityValue> kept = new ArrayList<>();
        Map<String, Value> replaced = new HashMap<>();
        for (EntityValue entity : bestFirst) {
            List<EntityValue> fuller = kept.stream()
                    .filter(other -> entity.isNew() && standsFor(entity.label(), other.label()))
                    .toList();
            if (fuller.size() == 1
                    && Collections.disjoint(
                            voices.get(entity.id()), voices.get(fuller.get(0).id()))) {
                replaced.put(entity.id(), fuller.get(0));
            } else {
                kept.add(entity);
            }
        }
        return claims.stream()
                .map(claim ->
                        claim.withValue(replaced.getOrDefault(claim.value().lexical(), claim.value())))
                .toList();
    }

    /** The same last word, and before it the same words or their initials, of which middle ones may be left out. */
    private static boolean standsFor(String name, String fuller) {
        List<String> words = upright(name);
        List<String> others = upright(fuller);
        if (words.size() < 2
                || others.size() < words.size()
                || !words.get(words.size() - 1).equals(others.get(others.size() - 1))) {
            return !words.isEmpty() && words.equals(others);
        }
        int matched = 0;
        for (int i = 0; i < others.size() - 1; i++) {
            String other = others.get(i);
            if (matched < words.size() - 1 && abbreviates(words.get(matched), other)) {
                matched++;
            } else if (i == 0 || other.length() > 1) {
                return false;
            }
        }
        return matched == words.size() - 1;
    }

    private static boolean abbreviates(String word, String other) {
        return word.equals(other)
                || (word.length() == 1 && Character.isLetter(word.charAt(0)) && other.startsWith(word));
    }

    private static List<String> upright(String name) {
        List<String> words = Names.words(Names.upright(name));
        return words.size() > 1 && words.get(0).equals("the") ? words.subList(1, words.size()) : words;
    }
}
