package dev.okele.llm;

import dev.okele.core.learn.Supplement;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A model gave no answer that can be used. The message is safe to show: it has nothing of the key. */
final class NoAnswerException extends IOException {
    private final boolean isBudgetSpent;

    NoAnswerException(String message, boolean isBudgetSpent) {
        super(message);
        this.isBudgetSpent = isBudgetSpent;
    }

    boolean isBudgetSpent() {
        return isBudgetSpent;
    }

    <T> Supplement<T> asSupplement() {
        return new Supplement<>(
                List.of(), isBudgetSpent ? List.of() : List.of(String.valueOf(getMessage())), isBudgetSpent);
    }

    /** A spent budget is no failure. */
    void reportTo(Consumer<String> failures) {
        asSupplement().failures().forEach(failures);
    }
}
