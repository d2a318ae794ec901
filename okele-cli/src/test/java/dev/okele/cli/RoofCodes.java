package dev.okele.cli;

import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Evidence;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A user's own extractor, which learns what the codes in an attribute stand for. A stored fixture holds its model, so
 * its name and its records must stay as they are. They cover each sort of plain data.
 */
final class RoofCodes implements ValueExtractor {
    private static final String ROOF = "https://example.org/mills/roof";

    private enum Strength {
        WEAK,
        STRONG
    }

    private sealed interface Meaning {}

    private record Known(Value value, Strength strength) implements Meaning {}

    private record Disputed(List<Value> values) implements Meaning {}

    @SuppressWarnings("ArrayRecordComponent") // Arrays are among the plain data.
    private record Learned(
            Map<String, Meaning> codes, Set<String> sites, double[] confidenceByStrength, Optional<String> pattern)
            implements Model {
        @Override
        public List<Claim> extract(Request request) {
            List<Claim> claims = new ArrayList<>();
            for (Region region : request.regions()) {
                Page page = region.page();
                if (sites.contains(page.site()) && codes.get(code(page)) instanceof Known known) {
                    claims.add(Claim.extracted(
                            request.entity().id(),
                            ROOF,
                            known.value(),
                            confidenceByStrength[known.strength() == Strength.STRONG ? 1 : 0],
                            Evidence.on(page, "roof-codes", pattern.orElseThrow(), code(page))));
                }
            }
            return claims;
        }
    }

    private static String code(Page page) {
        return page.document().select("[data-roof]").attr("data-roof");
    }

    @Override
    public Model learn(Training training) {
        Map<String, Meaning> codes = new TreeMap<>();
        for (Entity example : training.examples()) {
            for (Region region : training.regions().apply(example)) {
                for (Value roof : example.values(ROOF)) {
                    codes.merge(
                            code(region.page()),
                            new Known(roof, Strength.WEAK),
                            (earlier, later) -> earlier instanceof Known known
                                            && known.value().equals(roof)
                                    ? new Known(roof, Strength.STRONG)
                                    : new Disputed(List.of(roof)));
                }
            }
        }
        return new Learned(codes, Set.of("register.example"), new double[] {0.4, 0.9}, Optional.of("the roof's code"));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(Learned.class));
    }
}
