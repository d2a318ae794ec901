/** Internal: what the prose extractor asks of a language's grammar. */
@NullMarked
package dev.okele.extract.grammar;

import org.jspecify.annotations.NullMarked;
