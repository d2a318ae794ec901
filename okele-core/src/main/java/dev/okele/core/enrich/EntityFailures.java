package dev.okele.core.enrich;

import dev.okele.core.RefusedException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps a component's failure on one entity from stopping the others. A cancelled run and a refused access stop all. */
final class EntityFailures {
    private EntityFailures() {}

    static <T> T orElse(Supplier<T> task, Function<Throwable, T> ofFailure) {
        try {
            return task.get();
        } catch (CancellationException | RefusedException stopped) {
            throw stopped;
        } catch (RuntimeException | StackOverflowError failure) {
            return ofFailure.apply(failure);
        }
    }

    /** For work ahead of the entity's own turn, where the failure is reported. */
    static <T> List<T> orNothing(Supplier<List<T>> task) {
        return orElse(task, failure -> List.of());
    }
}
