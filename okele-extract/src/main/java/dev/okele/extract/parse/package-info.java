/** Internal: the parser that turns HTML into a page's records, fields and passages. */
@NullMarked
package dev.okele.extract.parse;

import org.jspecify.annotations.NullMarked;
