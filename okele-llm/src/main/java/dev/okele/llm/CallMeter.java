package dev.okele.llm;

import com.google.common.base.Throwables;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.model.output.TokenUsage;
import dev.okele.core.RefusedException;
import dev.okele.core.Secrets;
import dev.okele.core.statistics.Proportion;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one model's calls within its budget, and keeps the account of them. Thread-safe. */
final class CallMeter {
    /** After so many failures in a row, the model is left alone for a while. */
    private static final int MOST_FAILURES = 10;

    static final Duration REST = Duration.ofMinutes(1);

    /** Prose has about four, and JSON fewer. */
    private static final int BYTES_PER_TOKEN = 3;

    private static final int FAILURES_KEPT = 20;

    private final String model;
    private final CallBudget budget;
    private final boolean isOffline;
    private final Set<String> failures = new TreeSet<>();
    private final Map<String, ControlScore> controls = new HashMap<>();
    private final Map<String, Proportion> measures = new HashMap<>();
    private long calls;
    private long tokens;
    private long reserved;
    private long cached;
    private long dropped;
    private boolean isBudgetSpent;
    private int failuresInRow;
    private long lastFailure;
    private @Nullable RefusedException refusal;

    CallMeter(String model, CallBudget budget, boolean isOffline) {
        this.model = model;
        this.budget = budget;
        this.isOffline = isOffline;
    }

    static long estimate(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length / BYTES_PER_TOKEN + 1L;
    }

    /**
     * Makes a call, unless what it may cost would break the budget.
     *
     * @param sent the tokens of the request, as estimated
     * @param mostReceived the limit on those of the answer
     * @throws RefusedException if the service has refused the key, now or earlier
     */
    <T> T call(long sent, long mostReceived, Supplier<T> call, Function<T, @Nullable TokenUsage> cost)
            throws NoAnswerException {
        reserve(sent + mostReceived);
        long spent = 0;
        try {
            T answer = call.get();
            TokenUsage usage = cost.apply(answer);
            Integer counted = usage == null ? null : usage.totalTokenCount();
            spent = counted == null || counted <= 0 ? sent + mostReceived : counted;
            return answer;
        } catch (RuntimeException thrown) {
            throw failure(cause(thrown));
        } finally {
            settle(sent + mostReceived, spent);
        }
    }

    /** Only this library's own messages are passed on, since a provider's may quote the request and its key. */
    private String cause(RuntimeException thrown) {
        for (Throwable link : Throwables.getCausalChain(thrown)) {
            if (link instanceof CancellationException stopped) {
                throw stopped;
            } else if (link instanceof RefusedException refused) {
                throw refuse(refused);
            } else if (link instanceof AuthenticationException) {
                throw refuse(new RefusedException("the language model " + model + " has refused the key"));
            } else if (link instanceof TransportClient.RequestFailure own) {
                return String.valueOf(own.getMessage());
            } else if (link instanceof ContentFilteredException) {
                return "it refused to answer";
            }
        }
        return "it gave no answer that can be read (" + thrown.getClass().getSimpleName() + ")";
    }

    private synchronized RefusedException refuse(RefusedException refused) {
        refusal = refused;
        return refused;
    }

    private synchronized void reserve(long most) throws NoAnswerException {
        if (refusal != null) {
            throw refusal;
        }
        if (isOffline) {
            throw noted("its answer is not in the cache, and the run is offline");
        }
        if (failuresInRow >= MOST_FAILURES && System.nanoTime() - lastFailure < REST.toNanos()) {
            throw noted("its last " + MOST_FAILURES + " calls failed");
        }
        if (calls >= budget.calls() || tokens + reserved + most > budget.tokens()) {
            isBudgetSpent = true;
            throw new NoAnswerException("the budget of the language model " + model + " ran out", true);
        }
        calls++;
        reserved += most;
    }

    private synchronized void settle(long most, long spent) {
        reserved -= most;
        tokens += spent;
    }

    /** Notes that a call, or what it gave, is of no use. */
    synchronized NoAnswerException failure(String cause) {
        failuresInRow++;
        lastFailure = System.nanoTime();
        return noted(cause);
    }

    private NoAnswerException noted(String cause) {
        String message = Secrets.stripAll("the language model " + model + ": " + cause);
        if (failures.size() < FAILURES_KEPT) {
            failures.add(message);
        }
        return new NoAnswerException(message, false);
    }

    synchronized void noteAnswered() {
        failuresInRow = 0;
    }

    synchronized void noteCached() {
        cached++;
    }

    synchronized void noteDropped() {
        dropped++;
    }

    synchronized Optional<ControlScore> controls(String task) {
        return Optional.ofNullable(controls.get(task));
    }

    synchronized ControlScore noteControls(String task, ControlScore score) {
        controls.put(task, score);
        return score;
    }

    synchronized void noteMeasure(String task, Proportion marks) {
        if (marks.judged() > 0) {
            measures.put(task, marks);
        }
    }

    synchronized ModelUsage usage() {
        return new ModelUsage(
                model, calls, tokens, cached, dropped, isBudgetSpent, List.copyOf(failures), controls, measures);
    }
}
