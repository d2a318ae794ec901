/** Matching the records of a page to entities. */
@NullMarked
package dev.okele.extract.match;

import org.jspecify.annotations.NullMarked;
