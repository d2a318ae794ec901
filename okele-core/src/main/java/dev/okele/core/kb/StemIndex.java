package dev.okele.core.kb;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The entities that a knowledge base lists, and those that they link to, by the {@linkplain Language#stem stems} of their names in
 * one language. It leaves out names that never change and whose every word has a capital. It is built when a page in that language first needs it. Immutable.
 */
public final class StemIndex {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

    /** Only a memo, which goes with its knowledge base. */
    private static final LoadingCache<KnowledgeBase, ConcurrentMap<String, Supplier<StemIndex>>> BUILT =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

    private final SetMultimap<String, String> names = HashMultimap.create();
    private final SetMultimap<String, String> nouns = HashMultimap.create();
    private final Set<String> openings = new HashSet<>();

    private StemIndex(KnowledgeBase kb, Language language) {
        Set<String> listed = new HashSet<>();
        Set<String> linked = new TreeSet<>();
        try (Stream<Entity> entities = kb.entities()) {
            entities.forEachOrdered(entity -> {
                listed.add(entity.id());
                add(entity, language);
                entity.facts().values().stream()
                        .flatMap(List::stream)
                        .filter(EntityValue.class::isInstance)
                        .forEach(link -> linked.add(link.lexical()));
            });
        }
        linked.removeAll(listed);
        kb.expect(() -> linked);
        linked.forEach(id -> kb.find(id).ifPresent(entity -> add(entity, language)));
    }

    public static StemIndex of(KnowledgeBase kb, Language language) {
        KnowledgeBase base = KnowledgeBaseView.base(kb);
        return BUILT.getUnchecked(base)
                .computeIfAbsent(language.code(), code -> Suppliers.memoize(() -> new StemIndex(base, language)))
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

    /** The ids of the entities that have a name with this {@link #key}. */
    public Set<String> named(String key) {
        return Collections.unmodifiableSet(names.get(key));
    }

    /** Those of them that are common nouns, such as a genre or a material, and not the names of people and places. */
    public Set<String> nouns(String key) {
        return Collections.unmodifiableSet(nouns.get(key));
    }

    /** Whether some name starts with this stem. */
    public boolean opensName(String stem) {
        return openings.contains(stem);
    }

    private void add(Entity entity, Language language) {
        List<String> all = entity.names(language.code());
        boolean isNoun = all.stream()
                .anyMatch(name -> Character.isLowerCase(name.charAt(0)) && name.equals(name.toLowerCase(Locale.ROOT)));
        for (String name : all) {
            // Most names are of this kind, and a large knowledge base would hold them again for each language.
            if (!isNoun && !language.declinesNames() && !language.capitalisesNouns() && isToldByCapitals(name)) {
                continue;
            }
            List<String> stems = stems(Brackets.without(name), language);
            if (!stems.isEmpty()) {
                String key = String.join(" ", stems);
                openings.add(stems.get(0));
                names.put(key, entity.id());
                if (isNoun) {
                    nouns.put(key, entity.id());
                }
            }
        }
    }

    private static boolean isToldByCapitals(String name) {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(name)
                .allMatch(word -> Character.isUpperCase(word.charAt(0)));
    }
}
