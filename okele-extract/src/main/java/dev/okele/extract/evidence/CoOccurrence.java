package dev.okele.extract.evidence;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.okele.core.page.Page;
import dev.okele.core.verify.EvidenceCollector;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Evidence from a subject and an object that stand near each other, or from an object anywhere on the subject's own page.
 * A name counts for less the more subjects it is found with, and not at all where a site has it with nearly every one.
 */
public final class CoOccurrence implements EvidenceCollector {
    /** The paper asks for three pages of the whole web; here it takes one more for each 30 that mention the subject. */
    private static final int PAGES_NEEDED = 3;

    private static final int PAGES_PER_STEP = 30;
    private static final int MIN_SUBJECTS = 5;
    private static final double EVERYWHERE = 0.9;

    @Override
    public Model learn(Vertical vertical) {
        Multiset<String> subjectsBySite = HashMultiset.create();
        Multiset<List<String>> subjectsBySiteAndObject = HashMultiset.create();
        for (Question question : vertical.sample()) {
            subjectsBySite.addAll(question.regions().stream()
                    .map(region -> region.page().site())
                    .collect(Collectors.toSet()));
            subjectsBySiteAndObject.addAll(PageMatches.of(question, vertical).mentions().stream()
                    .filter(mention -> mention.relevance() == PageRelevance.ABOUT)
                    .map(CoOccurrence::siteAndObject)
                    .collect(Collectors.toSet()));
        }
        ToDoubleFunction<ObjectMention> frequency = mention -> {
            int subjects = subjectsBySite.count(mention.page().site());
            return subjects < MIN_SUBJECTS
                    ? 0
                    : (double) subjectsBySiteAndObject.count(siteAndObject(mention)) / subjects;
        };
        return (SentenceModel) question -> {
            List<ObjectMention> mentions = PageMatches.of(question, vertical).mentions();
            SetMultimap<Triple, Page> pages =
                    MultimapBuilder.hashKeys().hashSetValues().build();
            mentions.forEach(mention -> pages.put(mention.triple(), mention.page()));
            int needed = Math.min(PAGES_NEEDED, 1 + question.pages().size() / PAGES_PER_STEP);
            Set<List<?>> taken = new HashSet<>();
            return mentions.stream()
                    .filter(mention -> mention.relevance() == PageRelevance.ABOUT
                            || pages.get(mention.triple()).size() >= needed)
                    .filter(mention -> frequency.applyAsDouble(mention) < EVERYWHERE)
                    .filter(mention -> taken.add(List.of(mention.triple(), mention.page(), pattern(mention))))
                    .map(mention -> mention.finding(
                            name(),
                            pattern(mention),
                            "",
                            (mention.place() == ObjectMention.Proximity.FAR ? Priors.FAR : Priors.NEAR)
                                    * (1 - frequency.applyAsDouble(mention))))
                    .toList();
        };
    }

    private static String pattern(ObjectMention mention) {
        return switch (mention.place()) {
            case IN_NAME -> "object in the subject's name";
            case NEAR -> "same sentence" + mention.relevance().note;
            case FAR -> "subject in the title";
        };
    }

    private static List<String> siteAndObject(ObjectMention mention) {
        return List.of(mention.page().site(), mention.triple().object());
    }
}
