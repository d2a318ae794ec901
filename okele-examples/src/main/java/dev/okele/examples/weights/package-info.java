/** Fits the prior weights that ship with the library, on folders of evaluation data. */
@NullMarked
package dev.okele.examples.weights;

import org.jspecify.annotations.NullMarked;
