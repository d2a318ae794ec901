package dev.okele.extract.table;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Key;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.PropertyProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Internal: reads the keys that a language model gave a property, with no call to it. Immutable and thread-safe. */
public final class TaughtRules implements ValueExtractor.Model, Described {
    /** On a site, a key is a property. */
    public record TaughtKey(String site, Key key, String label, String property, double confidence) {}

    /**
     * The rules, and the sites that should have some but could not be asked about.
     *
     * @param failed where a call failed
     * @param unasked where the budget had run out
     */
    public record Stored(List<TaughtKey> rules, Set<String> failed, Set<String> unasked) {}

    private final Stored stored;
    private final ListMultimap<String, TaughtKey> bySite;
    private final KeyedFields keyed;
    private final Function<String, PropertyProfile> profiles;

    public TaughtRules(Stored stored, Training training) {
        this.stored = stored;
        bySite = Multimaps.index(stored.rules(), TaughtKey::site);
        keyed = new KeyedFields(training);
        profiles = PropertyProfile.allOf(training);
    }

    Stored stored() {
        return stored;
    }

    @Override
    public List<Claim> extract(Request request) {
        Set<String> wanted = request.properties().stream().map(Property::id).collect(Collectors.toSet());
        List<Claim> claims = new ArrayList<>();
        for (Region region : request.regions()) {
            List<TaughtKey> rules = bySite.get(region.page().site());
            for (KeyedFields.Entry entry :
                    rules.isEmpty() ? List.<KeyedFields.Entry>of() : keyed.of(region, request.entity())) {
                rules.stream()
                        .filter(rule -> rule.key().equals(entry.key()) && wanted.contains(rule.property()))
                        .forEach(rule -> claims.addAll(read(rule, entry, request.entity(), region.page())));
            }
        }
        return claims;
    }

    /** What one rule reads from its key's fields. */
    public List<Claim> read(TaughtKey rule, KeyedFields.Entry entry, Entity entity, Page page) {
        return FieldMapping.byDefault(rule.key(), entry.column(), profiles.apply(rule.property()), rule.confidence())
                .map(mapping -> mapping.claims(
                        entity,
                        page,
                        entry.fields(),
                        TaughtExtractor.NAME,
                        "field \"" + entry.label() + "\", as a language model named it: " + mapping.reading()))
                .orElse(List.of());
    }

    /** A value that is missing on a site which could not be asked about may be there after all. */
    @Override
    public Supplement<Claim> supplement(Request request, List<Claim> found) {
        Set<String> given = found.stream().map(Claim::property).collect(Collectors.toSet());
        if (request.properties().stream().allMatch(property -> given.contains(property.id()))) {
            return Supplement.none();
        }
        List<String> sites = request.regions().stream()
                .map(region -> region.page().site())
                .distinct()
                .toList();
        return new Supplement<>(
                List.of(),
                sites.stream()
                        .filter(stored.failed()::contains)
                        .map(site ->
                                site + ": the language model failed on its fields while the model learned; learn again")
                        .toList(),
                sites.stream().anyMatch(stored.unasked()::contains));
    }

    @Override
    public List<Note> describe() {
        return stored.rules().stream()
                .map(rule -> Note.of(
                        rule.site(), rule.property(), "confidence of field \"" + rule.label() + '"', rule.confidence()))
                .toList();
    }
}
