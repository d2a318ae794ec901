package dev.okele.graph.rdf;

import com.google.common.base.Splitter;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import java.util.Map;
import java.util.Optional;

/** The units that the IRIs of DBpedia's datatypes and of QUDT stand for. */
final class UnitIris {
    private static final String DBPEDIA = "http://dbpedia.org/datatype/";
    private static final String QUDT = "http://qudt.org/vocab/unit/";

    private static final String QUDT_CURRENCY = "http://qudt.org/vocab/currency/";

    /** QUDT's codes are not symbols: its C is the coulomb, and its T the tesla. */
    private static final Map<String, String> QUDT_SYMBOLS = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("M=m KiloM=km CentiM=cm MilliM=mm FT=ft IN=in MI=mi M2=m² KiloM2=km² MI2=mi² HA=ha M3=m³ L=L"
                    + " KiloGM=kg GM=g TONNE=t LB=lb SEC=s MIN=min HR=h DAY=day YR=yr K=K DEG_C=°C DEG_F=°F W=W"
                    + " KiloW=kW MegaW=MW M-PER-SEC=m/s KiloM-PER-HR=km/h KiloGM-PER-M3=kg/m³ GM-PER-CentiM3=g/cm³"
                    + " PERCENT=%");

    private UnitIris() {}

    /** A unit of these vocabularies that is not known here,  converts to nothing but itself. */
    static Optional<Unit> byIri(String iri) {
        if (iri.startsWith(QUDT_CURRENCY)) {
            return currency(iri.substring(QUDT_CURRENCY.length()));
        }
        if (iri.startsWith(QUDT)) {
            String code = iri.substring(QUDT.length());
            String symbol = QUDT_SYMBOLS.get(code);
            return Optional.of(
                    symbol == null
                            ? currency(code.replaceFirst("^CCY_", "")).orElseGet(() -> new Unit(code, iri, 1, 0))
                            : Unit.of(symbol));
        }
        if (iri.startsWith(DBPEDIA)) {
            String name = Names.fromId(iri);
            return Unit.parse(name).or(() -> Optional.of(new Unit(name, iri, 1, 0)));
        }
        return Optional.empty();
    }

    private static Optional<Unit> currency(String code) {
        return Optional.of(code).filter(Currencies::isCode).map(Currencies::of);
    }
}
