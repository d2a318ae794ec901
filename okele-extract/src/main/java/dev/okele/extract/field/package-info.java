/** Internal: which property a field is, how its values are read, and the learner of both. */
@NullMarked
package dev.okele.extract.field;

import org.jspecify.annotations.NullMarked;
