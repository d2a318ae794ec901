/** Internal: draws the curves of the evaluations. */
@NullMarked
package dev.okele.plot;

import org.jspecify.annotations.NullMarked;
