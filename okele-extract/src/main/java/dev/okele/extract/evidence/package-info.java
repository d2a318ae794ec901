/**
 * The collectors of evidence for given triples (section 3.2 of the FACTY paper). {@code PageMatches} finds a question's
 * objects in fields and sentences once, and the collectors of pages each weigh their part of it by {@code Priors}.
 */
@NullMarked
package dev.okele.extract.evidence;

import org.jspecify.annotations.NullMarked;
