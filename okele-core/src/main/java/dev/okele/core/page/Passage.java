package dev.okele.core.page;

/**
 * A line of running text.
 *
 * @param heading the text of the last heading above it, or empty
 */
public record Passage(Span span, String heading) {}
