/** What reading needs to know of a language, and how a page gets its own. */
@NullMarked
package dev.okele.core.language;

import org.jspecify.annotations.NullMarked;
