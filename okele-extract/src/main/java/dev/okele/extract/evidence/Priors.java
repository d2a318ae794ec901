package dev.okele.extract.evidence;

/**
 * How often each kind of evidence is taken to be right before any known triple is seen. Known triples replace these with
 * what they measure for each source.
 */
final class Priors {
    /** A statement of a knowledge base. */
    static final double STORED = 0.95;

    /** A field whose label names the predicate. */
    static final double FIELD = 0.85;

    /** A sentence whose words between the subject and the object name the predicate. */
    static final double RELATION = 0.7;

    /** The subject and the object in one sentence, or two entities in one query. */
    static final double NEAR = 0.3;

    /** The object anywhere on the subject's page, or as mere words in a query. */
    static final double FAR = 0.2;

    /** What is left of a prior for each inexact match: of the subject, the predicate or the object. */
    static final double INEXACT = 0.5;

    private Priors() {}
}
