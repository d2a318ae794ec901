package dev.okele.extract.name;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Names;
import java.util.List;
import java.util.Set;

/** The legal forms that close or open a firm's name. A page in any language may name a firm from any country. */
public final class LegalForms {
    private static final Set<String> CLOSING = Set.copyOf(Splitter.on(' ')
            .splitToList(
                    "inc incorporated corp corporation co ltd limited llc llp plc pty pvt gmbh mbh ag kg kgaa ohg ug ev sa sas sarl"
                            + " srl spa sl ltda lda bv nv ab oy oyj asa aps kk kft zrt sro doo bhd pte"));
    private static final Set<String> OPENING = Set.of("ооо", "оао", "пао", "зао", "ао", "тов", "pt");
    private static final List<String> UNSPACED = List.of("股份有限公司", "有限责任公司", "有限公司", "株式会社", "有限会社", "주식회사");
    private static final CharMatcher EDGES = CharMatcher.anyOf(" ,&«»\"“”");

    private LegalForms() {}

    /** Whether a word, in lower case and without points, is a legal form. */
    public static boolean isOne(String word) {
        return CLOSING.contains(word) || OPENING.contains(word) || UNSPACED.contains(word);
    }

    /** "Orm Tools" for "Orm Tools GmbH &amp; Co. KG". A name that has no form, or nothing else, stays as it is. */
    public static String without(String name) {
        int last = name.lastIndexOf(' ');
        int first = name.indexOf(' ');
        String rest = name;
        if (last > 0 && isClosing(name.substring(last + 1))) {
            rest = name.substring(0, last);
        } else if (first > 0
                && name.substring(0, first).chars().allMatch(Character::isUpperCase)
                && OPENING.contains(Names.key(name.substring(0, first)))) {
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

    /** Some forms are ordinary words too, as in "Orm Spa", unless they have points or more capitals. */
    private static boolean isClosing(String word) {
        String key = Names.key(word);
        boolean isPlain = word.indexOf('.') < 0 && word.chars().skip(1).noneMatch(Character::isUpperCase);
        return CLOSING.contains(key)
                && !(isPlain
                        && Set.of("spa", "sa", "sas", "asa", "ab", "doo", "ev").contains(key));
    }
}
