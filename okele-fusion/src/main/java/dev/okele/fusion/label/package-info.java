/** Internal: confusion matrices, for properties whose items each have one of a few labels. */
@NullMarked
package dev.okele.fusion.label;

import org.jspecify.annotations.NullMarked;
