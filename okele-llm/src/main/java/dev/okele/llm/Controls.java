package dev.okele.llm;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Invented questions with known answers, in the very form of the real ones. Each task has some to decline, and traps in two languages. */
record Controls(
        List<Fields> fields,
        List<Passages> passages,
        List<Statements> statements,
        Map<Character.UnicodeScript, List<List<String>>> synonyms) {
    static final Controls SHIPPED = read();

    record Fields(List<WantedProperty> properties, List<KnownField> items) {}

    /** @param is the name of its property, or empty */
    record KnownField(String label, List<String> values, String is, boolean isTrap) {}

    record Passages(String subject, List<String> passages, List<KnownQuote> items) {}

    /** @param quote what a right quotation has in it; empty if the passages do not state the value */
    record KnownQuote(String name, String takes, String quote, boolean isTrap) {}

    record Statements(String subject, List<KnownStatement> items) {}

    record KnownStatement(String passage, String predicate, String object, boolean isStated, boolean isTrap) {}

    /** A right quotation may have so many more characters, for a unit or a month. */
    private static final int SLACK = 12;

    private interface Test {
        ControlScore run(Chat chat) throws NoAnswerException;
    }

    ControlScore ofTeacher(Chat chat) throws NoAnswerException {
        return once("teacher", chat, this::testTeacher);
    }

    ControlScore ofReader(Chat chat) throws NoAnswerException {
        return once("reader", chat, this::testReader);
    }

    ControlScore ofJudge(Chat chat) throws NoAnswerException {
        return once("judge", chat, this::testJudge);
    }

    private static ControlScore once(String task, Chat chat, Test test) throws NoAnswerException {
        Optional<ControlScore> known = chat.meter().controls(task);
        return known.isPresent() ? known.get() : chat.meter().noteControls(task, test.run(chat));
    }

    private ControlScore testTeacher(Chat chat) throws NoAnswerException {
        ControlScore score = ControlScore.NONE;
        for (Fields control : fields) {
            Map<Integer, Integer> answers = new FieldQuestion(
                            control.properties(),
                            Lists.transform(
                                    control.items(), item -> new FieldQuestion.Shown(item.label(), item.values())))
                    .ask(chat);
            for (int i = 0; i < control.items().size(); i++) {
                KnownField item = control.items().get(i);
                Integer answer = answers.get(i);
                score = score.plus(
                        item.is()
                                .equals(
                                        answer == null
                                                ? ""
                                                : control.properties()
                                                        .get(answer)
                                                        .name()),
                        item.isTrap());
            }
        }
        return score;
    }

    private ControlScore testReader(Chat chat) throws NoAnswerException {
        ControlScore score = ControlScore.NONE;
        for (Passages control : passages) {
            ListMultimap<Integer, PassageQuestion.Quotation> answers = Multimaps.index(
                    new PassageQuestion(
                                    control.subject(),
                                    Lists.transform(
                                            control.items(), item -> new WantedProperty(item.name(), item.takes())),
                                    control.passages())
                            .ask(chat),
                    PassageQuestion.Quotation::property);
            for (int i = 0; i < control.items().size(); i++) {
                KnownQuote item = control.items().get(i);
                List<PassageQuestion.Quotation> given = answers.get(i);
                boolean isRight = item.quote().isEmpty()
                        ? given.isEmpty()
                        : !given.isEmpty()
                                && given.stream()
                                        .allMatch(answer -> answer.text().contains(item.quote())
                                                && answer.text().length()
                                                        <= item.quote().length() + SLACK
                                                && control.passages()
                                                        .get(answer.passage())
                                                        .contains(answer.text()));
                score = score.plus(isRight, item.isTrap());
            }
        }
        return score;
    }

    private ControlScore testJudge(Chat chat) throws NoAnswerException {
        ControlScore score = ControlScore.NONE;
        for (Statements control : statements) {
            Set<Integer> stated = new StatementQuestion(
                            control.subject(),
                            Lists.transform(
                                    control.items(),
                                    item -> new StatementQuestion.Statement(
                                            control.subject(), item.passage(), item.predicate(), item.object())))
                    .ask(chat);
            for (int i = 0; i < control.items().size(); i++) {
                score = score.plus(
                        stated.contains(i) == control.items().get(i).isStated(),
                        control.items().get(i).isTrap());
            }
        }
        return score;
    }

    private static Controls read() {
        try {
            return Chat.JSON.readValue(
                    Resources.toByteArray(Resources.getResource(Controls.class, "controls.json")), Controls.class);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
