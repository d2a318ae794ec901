package dev.okele.core.kb;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The entities that a knowledge base lists, and those that they link to, by the {@linkplain Language#stem stems} of their names in
 * one language. It leaves out names that never change and whose every word has a capital. It is built when a page in that language first needs it. Immutable.
 */
public final class StemIndex {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

    /** The entities of one knowledge base, and their index in each language. */
    private record Indexes(List<Entity> entities, ConcurrentMap<String, Supplier<StemIndex>> byLanguage) {}

    /** Only a memo, which goes with its knowledge base. */
    private static final LoadingCache<KnowledgeBase, Indexes> BUILT = CacheBuilder.newBuilder()
            .weakKeys()
            .build(CacheLoader.from(kb -> new Indexes(listedAndLinked(kb), new ConcurrentHashMap<>())));

    private final List<Entity> entities;
    private final Language language;
    private final BitSet nouns = new BitSet();

    /**
     * For each name, the hash of its key and then the place of its entity; sorted. A crawl may be in dozens of languages, and
     * the keys themselves would take many times the room.
     */
    private final long[] names;

    /** The hashes of the names' first stems, sorted. */
    private final int[] openings;

    private StemIndex(List<Entity> entities, Language language) {
        this.entities = entities;
        this.language = language;
        LongStream.Builder names = LongStream.builder();
        IntStream.Builder openings = IntStream.builder();
        for (int place = 0; place < entities.size(); place++) {
            List<String> all = entities.get(place).names(language.code());
            nouns.set(place, isNoun(all));
            for (List<String> stems : stemsOf(all, nouns.get(place))) {
                openings.add(stems.get(0).hashCode());
                names.add(entry(String.join(" ", stems), place));
            }
        }
        this.names = names.build().sorted().toArray();
        this.openings = openings.build().sorted().toArray();
    }

    public static StemIndex of(KnowledgeBase kb, Language language) {
        Indexes indexes = BUILT.getUnchecked(KnowledgeBaseView.base(kb));
        return indexes.byLanguage()
                .computeIfAbsent(
                        language.code(), code -> Suppliers.memoize(() -> new StemIndex(indexes.entities(), language)))
                .get();
    }

    /** One key for a name in any number and case: the stems of its words, with a space between them. */
    public static String key(String name, Language language) {
        return String.join(" ", stems(name, language));
    }

    /** Each character of a script without spaces is a stem. */
    public static List<String> stems(String name, Language language) {
        List<String> stems = new ArrayList<>();
        for (Matcher word = WORD.matcher(name); word.find(); ) {
            String written = word.group();
            stems.addAll(Scripts.hasUnspaced(written) ? Names.tokens(written) : List.of(language.stem(written)));
        }
        return stems;
    }

    /** The entities that have a name with this {@link #key}, found as they are taken. */
    public Iterable<Entity> named(String key) {
        return find(key, false);
    }

    /** Those of them that are common nouns, such as a genre or a material, and not the names of people and places. */
    public Iterable<Entity> nouns(String key) {
        return find(key, true);
    }

    /** False only if no name starts with this stem. */
    public boolean mayOpenName(String stem) {
        return Arrays.binarySearch(openings, stem.hashCode()) >= 0;
    }

    private Iterable<Entity> find(String key, boolean onlyNouns) {
        int from = -1 - Arrays.binarySearch(names, entry(key, 0) - 1);
        if (from == names.length || names[from] > entry(key, Integer.MAX_VALUE)) {
            return List.of();
        }
        int to = -1 - Arrays.binarySearch(names, entry(key, Integer.MAX_VALUE));
        return FluentIterable.from(Longs.asList(names).subList(from, to))
                .transform(Long::intValue)
                .filter(place -> (!onlyNouns || nouns.get(place)) && hasKey(place, key))
                .transform(entities::get);
    }

    private boolean hasKey(int place, String key) {
        return Iterables.any(
                stemsOf(entities.get(place).names(language.code()), nouns.get(place)),
                stems -> String.join(" ", stems).equals(key));
    }

    private static long entry(String key, int place) {
        return ((long) key.hashCode() << Integer.SIZE) | place;
    }

    private static List<Entity> listedAndLinked(KnowledgeBase kb) {
        List<Entity> all;
        try (Stream<Entity> listed = kb.entities()) {
            all = listed.collect(Collectors.toCollection(ArrayList::new));
        }
        Set<String> linked = new TreeSet<>();
        for (Entity entity : all) {
            for (EntityValue link :
                    Iterables.filter(Iterables.concat(entity.facts().values()), EntityValue.class)) {
                linked.add(link.lexical());
            }
        }
        all.forEach(entity -> linked.remove(entity.id()));
        kb.expect(() -> linked);
        linked.forEach(id -> kb.find(id).ifPresent(all::add));
        return List.copyOf(all);
    }

    private static boolean isNoun(List<String> names) {
        return Iterables.any(
                names, name -> Character.isLowerCase(name.charAt(0)) && name.equals(name.toLowerCase(Locale.ROOT)));
    }

    /** Those of the names that are indexed, each once. */
    private List<List<String>> stemsOf(List<String> all, boolean isNoun) {
        List<List<String>> found = new ArrayList<>(1);
        for (String name : all) {
            // Most names never change and are told by their capitals, and so need no index.
            if (isNoun || language.declinesNames() || language.capitalisesNouns() || !isToldByCapitals(name)) {
                List<String> stems = stems(Brackets.without(name), language);
                if (!stems.isEmpty() && !found.contains(stems)) {
                    found.add(stems);
                }
            }
        }
        return found;
    }

    private static boolean isToldByCapitals(String name) {
        for (int at = 0; at < name.length(); at++) {
            if (name.charAt(at) != ' '
                    && (at == 0 || name.charAt(at - 1) == ' ')
                    && !Character.isUpperCase(name.charAt(at))) {
                return false;
            }
        }
        return true;
    }
}
