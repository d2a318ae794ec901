package dev.okele.extract.field;

import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Property;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How one place on a site writes the numbers of a property, against the knowledge base's way.
 *
 * @param stated the unit that the site usually writes there, if any
 * @param meant what that unit, or no unit, stands for
 * @param target the knowledge base's unit, which is only a finding where the property declares none
 * @param power the power of ten that the site leaves out, as under a heading "in thousands"
 */
public record Conversion(Unit stated, Unit meant, Unit target, int power) {
    private static final List<Integer> POWERS = List.of(3, 6, 9, -3, -6);

    /** Takes every number as it is written. */
    public static Conversion asWritten(Property property, Unit stated) {
        Unit target = property.unit().isNone() ? stated : property.unit();
        // Examples may show that a site miswrites a unit, but one currency is never another.
        return new Conversion(
                stated,
                stated.isConvertibleTo(target) || (stated.isMoney() && target.isMoney()) ? stated : target,
                target,
                0);
    }

    /** Everything that a site could mean by numbers with this unit, the plainest first. */
    public static List<Conversion> candidates(Property property, Unit stated) {
        Conversion plain = asWritten(property, stated);
        Set<Conversion> all = new LinkedHashSet<>(List.of(plain));
        if (Currencies.mayMean(stated, plain.target) && !stated.isConvertibleTo(plain.target)) {
            all.add(new Conversion(stated, plain.target, plain.target, 0));
        }
        for (Unit unit : plain.target.alternatives()) {
            all.add(
                    property.unit().isNone()
                            ? new Conversion(stated, stated, unit, 0)
                            : new Conversion(stated, unit, plain.target, 0));
        }
        for (int power : stated.isNone() ? POWERS : List.<Integer>of()) {
            all.add(new Conversion(stated, plain.meant, plain.target, power));
        }
        return List.copyOf(all);
    }

    /** The amount in the target unit that a written 0 or 1 stands for; the conversion is linear. */
    public double of(int written) {
        return Quantity.of(BigDecimal.valueOf(written).scaleByPowerOfTen(power), meant)
                .amountIn(target);
    }

    /** The quantity in the property's convention; empty if it measures something else, or is a wide range. */
    public Optional<Value> apply(Quantity written, Property property) {
        Unit unit = written.unit().isNone()
                        || written.unit().equals(stated)
                        || (stated.isNone() && passesAsBare(written.unit(), property))
                ? meant
                : written.unit();
        Quantity scaled = written.isWideRange()
                ? null
                : written.relabelled(unit).scaled(power).orElse(null);
        Quantity converted = scaled == null ? null : scaled.to(target).orElse(null);
        if (converted == null) {
            return Optional.empty();
        }
        return property.datatype().equals(Datatypes.ANY_MEASURE)
                ? Optional.of(converted)
                : property.conform(converted.relabelled(property.unit()));
    }

    /** Whether a currency or a degree sign is the property's own, where the examples' numbers had none. */
    private boolean passesAsBare(Unit written, Property property) {
        if (!written.isSelfEvident() || target.isSelfEvident() || !meant.equals(target)) {
            return false;
        }
        // A model of format 1 knows a currency only by the property's label, or as a unit of no known dimension.
        Optional<Unit> own = target.isNone() ? Unit.namedIn(property.label()) : Unit.parse(target.symbol());
        return own.map(written::isConvertibleTo)
                .orElse(target.isNone() && (!written.isMoney() || PropertyProfile.isPrice(property)));
    }

    /** A short name for it, which no release rewords. */
    String id() {
        return (stated.equals(meant) ? "" : stated.symbol() + "=")
                + meant.symbol()
                + (power == 0 ? "" : "e" + power)
                + (target.equals(meant) ? "" : ">" + target.symbol());
    }

    @Override
    public String toString() {
        return (meant.isNone() ? "" : " in " + meant)
                + (stated.isNone() || stated.equals(meant) ? "" : " (written " + stated + ")")
                + (power == 0 ? "" : " times 10^" + power)
                + (target.equals(meant) ? "" : ", converted to " + target);
    }
}
