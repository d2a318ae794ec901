/** The HTTP client, rate limits and retries that pages and SPARQL endpoints share. Internal: it may change in any release. */
@NullMarked
package dev.okele.http;

import org.jspecify.annotations.NullMarked;
