package dev.okele.extract.web;

import dev.okele.core.Secrets;
import dev.okele.core.page.Outage;
import java.net.URI;
import java.util.function.Predicate;

/**
 * A query or page that gave no answer.
 *
 * @param message its name and the cause
 * @param isRefusal whether the site refused access, as some always do to a robot
 */
record FetchFailure(String message, Outage outage, boolean isRefusal) {
    FetchFailure {
        message = Secrets.stripAll(message);
    }

    /** The reply at the end of any redirects from the address denies access. */
    static FetchFailure refusal(URI address, Reply reply) {
        return new FetchFailure(
                address + ": HTTP " + reply.status(),
                Outage.at(address.toString()).plus(Outage.at(reply.address().toString())),
                true);
    }

    /** Whether another run may get an answer. A refusal is transient only on a site that has served pages. */
    boolean isTransient(Predicate<String> hasServed) {
        return !isRefusal || outage.sites().stream().anyMatch(hasServed);
    }
}
