/** Internal: one walk over a DOM, which keeps its visible text, its boxes, its links and its tables' cells. */
@NullMarked
package dev.okele.extract.parse.outline;

import org.jspecify.annotations.NullMarked;
