package dev.okele.examples.benchmark;

import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.value.Value;
import dev.okele.examples.benchmark.InventedWeb.Town;
import dev.okele.examples.benchmark.Layout.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * {@link InventedWeb}'s towns, on sites that disagree. Each site covers only some towns, so many facts rest on one page,
 * and on others the stale or the copying sites outnumber the right ones.
 */
record DisagreeingWeb(int towns, long seed) {
    private static final String BASE = "https://towns.example/";
    private static final int ROWS = 6;
    private static final double STATED_SHARE = 0.8;
    private static final double OUTDATED_SHARE = 0.6;
    private static final double RUMOURED_SHARE = 0.45;
    private static final double NAMESAKE_SHARE = 0.15;

    /** Where a site's values come from. The sites of one origin share its errors. */
    enum Origin {
        TRUTH,
        /** Has an earlier population and mayor for many towns. */
        OLD_CENSUS,
        /** Is often wrong about anything. */
        RUMOUR
    }

    /**
     * @param host with {@code %d} where every page is on a host of its own, so that no template can be learned
     * @param cover the share of the towns that it has
     * @param errors the share of its values that it gets wrong by itself
     */
    private record Site(String host, Layout layout, Origin origin, double cover, double errors) {}

    private static final List<Site> SITES = List.of(
            new Site("gazetteer.example", Layout.DEFINITIONS, Origin.TRUTH, 0.3, 0.02),
            new Site("almanac.example", Layout.INFOBOX, Origin.OLD_CENSUS, 0.3, 0.02),
            new Site("yearbook.example", Layout.BOLD_LABELS, Origin.OLD_CENSUS, 0.3, 0.05),
            new Site("hearsay.example", Layout.BOLD_LABELS, Origin.RUMOUR, 0.5, 0),
            new Site("echo.example", Layout.DEFINITIONS, Origin.RUMOUR, 0.4, 0.05),
            new Site("reprint.example", Layout.INFOBOX, Origin.RUMOUR, 0.4, 0.05),
            new Site("tiles.example", Layout.TILES, Origin.TRUTH, 0.3, 0.05),
            new Site("places.example", Layout.MARKUP, Origin.TRUTH, 0.45, 0.05),
            new Site("guide%d.example", Layout.LIST, Origin.TRUTH, 0.45, 0.1),
            new Site("diary%d.example", Layout.PROSE, Origin.TRUTH, 0.4, 0.1));

    /** Popular towns have all their facts, and the others only a region. */
    KnowledgeBase kb() {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder();
        for (int region = 0; region < InventedWeb.REGIONS; region++) {
            kb.add(region(region));
        }
        for (int number = 0; number < towns; number++) {
            Town town = Town.of(number, seed);
            Entity.Builder entity = Entity.builder(id(number))
                    .label(town.name())
                    .type(BASE + "Town")
                    .fact(BASE + "region", region(town.region()).asValue());
            if (InventedWeb.isPopular(number)) {
                for (TownProperty property : TownProperty.values()) {
                    property.of(town).forEach(value -> entity.fact(property.id(), value));
                }
            }
            kb.add(entity.build());
        }
        return kb.build();
    }

    List<Integer> longTail() {
        return IntStream.range(0, towns)
                .filter(number -> !InventedWeb.isPopular(number))
                .boxed()
                .toList();
    }

    String id(int number) {
        return BASE + number;
    }

    @SuppressWarnings("EnumOrdinal") // It only varies the seed.
    List<Value> values(int number, TownProperty property, Origin origin) {
        double chance = switch (origin) {
            case TRUTH -> 0;
            case OLD_CENSUS ->
                property == TownProperty.POPULATION || property == TownProperty.MAYOR ? OUTDATED_SHARE : 0;
            case RUMOUR -> RUMOURED_SHARE;
        };
        long errorSeed = seed * 100 + 10L * origin.ordinal() + property.ordinal();
        boolean isWrong = new SplittableRandom(errorSeed * towns + number).nextDouble() < chance;
        return property.of(Town.of(number, isWrong ? errorSeed : seed));
    }

    /** Saves every page into the folder. */
    Path write(Path folder) throws IOException {
        Random random = new Random(seed);
        int pages = 0;
        for (Site site : SITES) {
            boolean isList = site.layout() == Layout.LIST;
            for (List<Entry> entries : Lists.partition(entries(site, random), isList ? ROWS : 1)) {
                int style = isList ? pages : SITES.indexOf(site);
                String url = "https://" + site.host().replace("%d", Integer.toString(pages)) + "/" + pages;
                Files.writeString(folder.resolve(pages++ + ".html"), """
                        <!doctype html><html lang=en><meta charset=utf-8><title>%s</title><link rel=canonical href="%s">
                        <nav><a href=/>Home</a> <a href=/about>About</a></nav><main>%s</main><footer>Updated %d</footer>
                        """.formatted(
                                isList ? "Towns" : entries.get(0).name(),
                                url,
                                site.layout().body(entries, style, random),
                                random.nextInt(2000, 2020)));
            }
        }
        return folder;
    }

    private List<Entry> entries(Site site, Random random) {
        List<Entry> entries = new ArrayList<>();
        for (int number = 0; number < towns; number++) {
            if (random.nextDouble() < site.cover()) {
                entries.add(entry(number, site, random));
            }
            boolean hasNamesake = new SplittableRandom(seed * towns + number).nextDouble() < NAMESAKE_SHARE;
            if (hasNamesake && random.nextDouble() < site.cover()) {
                // A town that the knowledge base lacks, as a rule in another region.
                Entry other = entry(towns + number, site, random);
                entries.add(new Entry(Town.of(number, seed).name(), other.region(), other.values()));
            }
        }
        Collections.shuffle(entries, random);
        return entries;
    }

    private Entry entry(int number, Site site, Random random) {
        Map<TownProperty, List<Value>> stated = new EnumMap<>(TownProperty.class);
        for (TownProperty property : TownProperty.values()) {
            if (random.nextDouble() < STATED_SHARE) {
                stated.put(
                        property,
                        random.nextDouble() < site.errors()
                                ? property.of(Town.of(number, random.nextLong()))
                                : values(number, property, site.origin()));
            }
        }
        Town town = Town.of(number, seed);
        return new Entry(town.name(), InventedWeb.regionName(town.region()), stated);
    }

    private static Entity region(int region) {
        return Entity.builder(BASE + "region/" + region)
                .label(InventedWeb.regionName(region))
                .type(BASE + "Region")
                .build();
    }
}
