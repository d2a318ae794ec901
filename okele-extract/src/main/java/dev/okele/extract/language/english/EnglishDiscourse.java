package dev.okele.extract.language.english;

import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import java.util.ArrayList;
import java.util.List;

/** A page's prose, with whom each of its tokens speaks of if the page is about one entity. No example bears on it. */
final class EnglishDiscourse implements AnalysedProse.Discourse {
    private final EnglishProse prose;
    private final TopicNames topic;
    private final SubjectTracker subjects;

    EnglishDiscourse(EnglishProse prose, TopicNames topic) {
        this.prose = prose;
        this.topic = topic;
        this.subjects = new SubjectTracker(prose, topic);
    }

    @Override
    public List<ProseMention> mentions(AnalysedProse.Gazetteer known) {
        List<DiscourseRole[]> roles = subjects.follow(prose.sentences());
        List<ProseMention> mentions = new ArrayList<>();
        for (int index = 0; index < roles.size(); index++) {
            ParsedSentence sentence = prose.sentences().get(index);
            for (ValuePhrase phrase : KnownNameFinder.withKnownNames(sentence, known)) {
                if (roles.get(index)[phrase.from()].mayStateValue()
                        && !sentence.denied().get(phrase.from())
                        && !topic.isNamedBy(phrase)) {
                    mentions.add(new EnglishMention(sentence.tokens(), roles.get(index), index, phrase, topic));
                }
            }
        }
        return mentions;
    }

    @Override
    public boolean isDeniedOrForeign(int offset) {
        List<ParsedSentence> sentences = prose.upTo(offset);
        for (int index = sentences.size() - 1; index >= 0; index--) {
            ParsedSentence sentence = sentences.get(index);
            Tokens tokens = sentence.tokens();
            if (tokens.start(0) <= offset && offset < tokens.end(tokens.size() - 1)) {
                int token = tokens.at(offset);
                return sentence.denied().get(token)
                        || subjects.follow(sentences).get(index)[token] == DiscourseRole.NEIGHBOUR;
            }
        }
        return false;
    }
}
