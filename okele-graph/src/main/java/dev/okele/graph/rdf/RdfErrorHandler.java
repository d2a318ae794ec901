package dev.okele.graph.rdf;

import dev.okele.core.InputException;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.riot.system.ErrorHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles the parser's errors. A syntax error ends the parse; a bad IRI or literal is counted, and the parse goes on. */
final class RdfErrorHandler implements ErrorHandler {
    private static final Logger LOG = LoggerFactory.getLogger(RdfKnowledgeBase.class);
    private static final int SHOWN = 5;

    private final String file;
    private final List<String> first = new ArrayList<>();
    private long count;

    RdfErrorHandler(String file) {
        this.file = file;
    }

    @Override
    public void warning(String message, long line, long column) {
        if (count++ < SHOWN) {
            first.add(located(message, line));
        }
    }

    @Override
    public void error(String message, long line, long column) {
        if (!message.contains("IRI")) {
            fatal(message, line, column);
        }
        warning(message, line, column);
    }

    @Override
    public void fatal(String message, long line, long column) {
        throw new InputException(located(message, line));
    }

    void note(String message) {
        warning(message, 0, 0);
    }

    void log() {
        first.forEach(LOG::warn);
        if (count > SHOWN) {
            LOG.warn("{}: and {} more such faults", file, count - SHOWN);
        }
    }

    private String located(String message, long line) {
        return file + (line > 0 ? ", line " + line : "") + ": " + message;
    }
}
