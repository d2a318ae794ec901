package dev.okele;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.MemoryKnowledgeBase;
import dev.okele.core.kb.Translation;
import dev.okele.core.page.Page;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An invented knowledge base of mills, named in English and in other languages, with pages of prose in those. */
final class TranslatedMills {
    /** The mills before this one are examples. */
    static final int NEW = 24;

    /**
     * How a site words its pages.
     *
     * @param sentences two for each fact, with {@code {mill}}, {@code {town}} and {@code {year}}, and one that states no fact
     * @param ending what a town's name ends in, and what that becomes in the sentences
     */
    record Site(
            String language, String syllables, String space, String ending, String declined, List<String> sentences) {
        String name(int number) {
            List<String> parts = Splitter.on(' ').splitToList(syllables);
            String name = parts.get(number / 100 % 10) + parts.get(number / 10 % 10) + parts.get(number % 10);
            return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        }

        /** For the mill with a number. {@code {other}} is a mill that the knowledge base lacks. */
        String fill(String text, int mill) {
            return text.replace("{mill}", name(mill) + ending)
                    .replace("{other}", name(900 + mill) + ending)
                    .replace("{town}", name(300 + mill) + declined)
                    .replace("{year}", Integer.toString(year(mill)))
                    .replace("{later}", Integer.toString(1990 - mill));
        }

        /** It declares no language. */
        Page page(int mill, String prose) {
            return Page.of("https://" + language + ".example/" + mill, fill("<h1>{mill}</h1><p>" + prose, mill));
        }

        Page page(int mill) {
            List<String> chosen = new ArrayList<>(
                    List.of(sentences.get(mill % 2), sentences.get(2 + mill / 2 % 2), sentences.get(4)));
            Collections.rotate(chosen, mill / 4);
            return page(mill, String.join(space, chosen));
        }
    }

    private static final String LATIN = "bar kor mir run tal ven zor lim nur pal";

    static final Map<String, Site> SITES = Maps.uniqueIndex(
            List.of(
                    new Site(
                            "ru",
                            "бар кор мир рун тал вен зор лим нур пал",
                            " ",
                            "ка",
                            "ке",
                            List.of(
                                    "Мельница {mill} построена в {year} году.",
                                    "В {year} году её возвели местные плотники.",
                                    "Она стоит в {town} у самой реки.",
                                    "{mill} находится в {town}.",
                                    "Крышу заменили в {later} году.")),
                    new Site(
                            "zh",
                            "青 岚 溪 柏 枫 泉 岭 桐 霞 渚",
                            "",
                            "",
                            "",
                            List.of(
                                    "{mill}建于{year}年。",
                                    "它于{year}年落成。",
                                    "它位于{town}。",
                                    "{mill}坐落在{town}的河边。",
                                    "屋顶于{later}年更换。")),
                    new Site(
                            "fi",
                            LATIN,
                            " ",
                            "la",
                            "lassa",
                            List.of(
                                    "{mill} rakennettiin vuonna {year}.",
                                    "Mylly valmistui vuonna {year}.",
                                    "Se sijaitsee {town} joen rannalla.",
                                    "{mill} toimii yhä {town}.",
                                    "Katto uusittiin vuonna {later}.")),
                    new Site(
                            "de",
                            LATIN,
                            " ",
                            "au",
                            "au",
                            List.of(
                                    "Die Mühle {mill} wurde {year} erbaut.",
                                    "Sie entstand im Jahr {year}.",
                                    "Sie steht in {town} am Fluss.",
                                    "Das Gebäude befindet sich in {town}.",
                                    "Das Dach wurde {later} erneuert.")),
                    new Site(
                            "th",
                            "กา โม ริ ตู เน ซา โล มิ นู ปา",
                            " ",
                            "",
                            "",
                            List.of(
                                    "{mill}สร้างขึ้นในปี {year} โดยชาวบ้าน",
                                    "โรงสีแห่งนี้เปิดในปี {year} ริมแม่น้ำ",
                                    "โรงสีตั้งอยู่ที่{town}ริมแม่น้ำ",
                                    "{mill}อยู่ในเมือง{town}",
                                    "หลังคาถูกเปลี่ยนในปี {later} หลังพายุ")),
                    new Site(
                            "en",
                            LATIN,
                            " ",
                            "",
                            "",
                            List.of(
                                    "{mill} was put up in {year}.",
                                    "It dates from {year}.",
                                    "It stands in {town} by the river.",
                                    "{mill} is found in {town}.",
                                    "The roof was renewed in {later}."))),
            Site::language);

    private TranslatedMills() {}

    static int year(int mill) {
        return 1801 + 3 * mill;
    }

    /** The facts of a mill. */
    static String facts(int mill) {
        return "built=" + year(mill) + "; town="
                + requireNonNull(SITES.get("en")).name(300 + mill);
    }

    static KnowledgeBase kb() {
        MemoryKnowledgeBase.Builder kb = MemoryKnowledgeBase.builder()
                .declare(Declaration.builder("built").range(Datatypes.YEAR).build())
                .declare(Declaration.builder("town").range("Town").build())
                .declare(Declaration.builder("height")
                        .name("height")
                        .translation(Translation.label("высота", "ru"))
                        .translation(Translation.label("高度", "zh"))
                        .translation(Translation.label("korkeus", "fi"))
                        .range(Datatypes.DECIMAL)
                        .unit(Unit.of("m"))
                        .build())
                .add(Entity.builder("Mill")
                        .label("mill")
                        .translation(Translation.label("мельница", "ru"))
                        .translation(Translation.label("Mühle", "de"))
                        .build());
        for (int mill = 0; mill < NEW + 12; mill++) {
            Entity town = named(300 + mill, "Town").build();
            Entity.Builder entity = named(mill, "Mill");
            if (mill < NEW) {
                entity.fact("built", Value.date(Integer.toString(year(mill)))).fact("town", town.asValue());
            }
            kb.add(town).add(entity.build());
        }
        return kb.build();
    }

    private static Entity.Builder named(int number, String type) {
        Entity.Builder entity = Entity.builder("e" + number)
                .type(type)
                .label(requireNonNull(SITES.get("en")).name(number));
        SITES.forEach(
                (language, site) -> entity.translation(Translation.label(site.name(number) + site.ending(), language)));
        return entity;
    }
}
