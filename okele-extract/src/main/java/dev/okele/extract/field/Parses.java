package dev.okele.extract.field;

import dev.okele.core.value.Parse;
import dev.okele.core.value.Value;
import java.util.List;

/** The ways to read one value of a property from a text. */
record Parses(String text, List<Parse<Value>> parses) {}
