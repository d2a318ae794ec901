/** Internal: the comparison of names. */
@NullMarked
package dev.okele.extract.name;

import org.jspecify.annotations.NullMarked;
