package dev.okele.fusion;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The contract kit is in a test jar, which the check of the released API does not see. */
class ReleasedContractKitTest {
    @Test
    void aSubclassStillNeedsOnlyItsModel() throws ReflectiveOperationException {
        Class<?> kit = Class.forName("dev.okele.fusion.contract.TruthModelContract");

        assertEquals("public abstract", Modifier.toString(kit.getModifiers()));
        assertEquals(0, kit.getConstructor().getExceptionTypes().length);
        assertEquals(
                List.of("protected abstract dev.okele.core.truth.TruthModel " + kit.getName() + ".model()"),
                Stream.concat(Stream.of(kit.getDeclaredMethods()), Stream.of(kit.getMethods()))
                        .filter(method -> Modifier.isAbstract(method.getModifiers()))
                        .map(Method::toGenericString)
                        .toList());
    }
}
