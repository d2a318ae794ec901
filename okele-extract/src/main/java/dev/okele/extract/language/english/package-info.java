/** Internal: English word forms and synonyms. */
@NullMarked
package dev.okele.extract.language.english;

import org.jspecify.annotations.NullMarked;
