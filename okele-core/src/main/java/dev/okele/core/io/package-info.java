/** Opens, replaces, locks and cleans up files without losing any. */
@NullMarked
package dev.okele.core.io;

import org.jspecify.annotations.NullMarked;
