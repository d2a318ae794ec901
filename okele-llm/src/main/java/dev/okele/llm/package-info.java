/** Chat and embedding models as sources whose answers are checked against the page, and measured. Start from {@link dev.okele.llm.LanguageModels}. */
@NullMarked
package dev.okele.llm;

import org.jspecify.annotations.NullMarked;
