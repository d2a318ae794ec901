/** Internal: the languages that have a file of word lists. */
@NullMarked
package dev.okele.extract.language;

import org.jspecify.annotations.NullMarked;
