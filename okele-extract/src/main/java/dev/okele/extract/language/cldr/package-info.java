/** Internal: numbers, units, currencies and dates in every language, from ICU's copy of the Unicode CLDR. */
@NullMarked
package dev.okele.extract.language.cldr;

import org.jspecify.annotations.NullMarked;
