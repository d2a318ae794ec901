/** Logistic regression, cross-fitting and smoothed proportions, for every learner. */
@NullMarked
package dev.okele.core.statistics;

import org.jspecify.annotations.NullMarked;
