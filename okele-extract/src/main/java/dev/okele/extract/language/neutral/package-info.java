/** A grammar for any language, on ICU's word and sentence breaks. It leaves the meaning of words to the examples. */
@NullMarked
package dev.okele.extract.language.neutral;

import org.jspecify.annotations.NullMarked;
