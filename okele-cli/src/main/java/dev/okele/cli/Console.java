package dev.okele.cli;

import dev.okele.core.Secrets;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;

/**
 * Where a run writes: results to {@code out}, and progress and messages to {@code err}.
 *
 * @param isTerminal whether {@code err} is a terminal, and so can show a progress bar
 */
record Console(OutputStream out, PrintStream err, boolean isTerminal) {
    void say(String line) {
        err.println(Secrets.stripAll(line));
    }

    /** A measured share, to three decimals. */
    static String share(double share) {
        return String.format(Locale.ROOT, "%.3f", share);
    }

    /** A count with its noun: "1 page", "1,412 pages", "2 entities". */
    static String count(long number, String noun) {
        String plural = noun.endsWith("y") ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s";
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? noun : plural);
    }
}
