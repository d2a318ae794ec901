package dev.okele.llm;

import static com.google.common.base.Preconditions.checkArgument;

/** The most that one model may be asked while its {@link LanguageModels} is open. An answer from the cache is free. */
public record CallBudget(long calls, long tokens) {
    public static final CallBudget DEFAULT = new CallBudget(2000, 2_000_000);

    public CallBudget {
        checkArgument(
                calls >= 0 && tokens >= 0, "a budget must be 0 or more, not %s calls and %s tokens", calls, tokens);
    }
}
