package dev.okele.extract.name;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.Set;

/** The legal forms that close or open a firm's name. A page in any language may name a firm from any country. */
public final class LegalForms {
    /** The most words that one form has. */
    public static final int MAX_WORDS = 3;

    private static final Set<String> CLOSING = Set.copyOf(Splitter.on(' ')
            .splitToList(
                    "inc incorporated corp corporation co ltd limited llc llp plc pty pvt gmbh mbh ag kg kgaa ohg ug ev sa sas sarl"
                            + " srl spa sl ltda lda bv nv ab oy oyj asa aps kk kft zrt sro doo bhd pte as"
                            + " spzoo spk spj spolsro ltdsti sadecv sdnbhd"));
    private static final Set<String> OPENING = Set.of("ооо", "оао", "пао", "зао", "ао", "тов", "pt");
    private static final List<String> UNSPACED = List.of("股份有限公司", "有限责任公司", "有限公司", "株式会社", "有限会社", "주식회사");
    private static final CharMatcher EDGES = CharMatcher.anyOf(" ,&«»\"“”");

    /** These are ordinary words too, as in "Orm Spa", unless they have points or more capitals. */
    private static final Set<String> WORDS = Set.of("spa", "sa", "sas", "as", "asa", "ab", "doo", "ev");

    private LegalForms() {}

    /** Whether a text is a legal form. */
    public static boolean isOne(String text) {
        return isClosing(text) || OPENING.contains(Names.key(text)) || UNSPACED.contains(text);
    }

    /** "Orm Tools" for "Orm Tools GmbH &amp; Co. KG". A name that has no form, or nothing else, stays as it is. */
    public static String without(String name) {
        int last = -1;
        for (int space = name.lastIndexOf(' '), words = 1;
                space > 0 && words <= MAX_WORDS;
                space = name.lastIndexOf(' ', space - 1), words++) {
            last = isClosing(name.substring(space + 1)) ? space : last;
        }
        int first = name.indexOf(' ');
        String rest = name;
        if (last > 0) {
            rest = name.substring(0, last);
        } else if (first > 0
                && OPENING.contains(Names.key(name.substring(0, first)))
                && name.substring(0, first).chars().allMatch(Character::isUpperCase)) {
            rest = name.substring(first);
        } else if (Scripts.hasUnspaced(name)) {
            rest = UNSPACED.stream()
                    .filter(name::contains)
                    .findFirst()
                    .map(form -> name.replace(form, ""))
                    .orElse(name);
        }
        String bare = EDGES.trimFrom(rest);
        return rest.equals(name) || bare.isEmpty() ? name : without(bare);
    }

    private static boolean isClosing(String text) {
        String key = Names.key(text);
        return CLOSING.contains(key)
                && (!WORDS.contains(key)
                        || text.indexOf('.') >= 0
                        || text.chars().skip(1).anyMatch(Character::isUpperCase));
    }
}
