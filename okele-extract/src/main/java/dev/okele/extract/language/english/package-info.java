/** Internal: English word forms, synonyms and grammar. */
@NullMarked
package dev.okele.extract.language.english;

import org.jspecify.annotations.NullMarked;
