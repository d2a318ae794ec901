/** Reads and writes delimited tables as people save them, and types their cells. */
@NullMarked
package dev.okele.core.table;

import org.jspecify.annotations.NullMarked;
