package dev.okele.extract.field;

import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what only a declared field has: a link to an entity, a code, other names, and the knowledge that it is one name. */
record DeclaredValues(PropertyProfile profile, NameReader names) {
    /** Empty where the field is to be read as any other text. */
    Optional<List<Stated>> read(Field field, Reading.Words reading) {
        return profile.property().kind() == Value.Kind.ENTITY ? entities(field, reading) : texts(field, reading);
    }

    private Optional<List<Stated>> texts(Field field, Reading.Words reading) {
        Optional<Value> decoded = SchemaOrg.decode(field.key(), field.text()).flatMap(profile.vocabulary()::find);
        if (decoded.isPresent()) {
            return Optional.of(List.of(new Stated(decoded.get(), field.text())));
        }
        return field.form() == Field.Form.NAME || reading.cut() == Reading.Cut.NAME
                ? Optional.of(
                        names.whole(field.text().replace('\n', ' ')).stream().toList())
                : Optional.empty();
    }

    private Optional<List<Stated>> entities(Field field, Reading.Words reading) {
        Property property = profile.property();
        KnowledgeBase kb = profile.kb();
        Optional<Stated> linked = field.links().stream()
                .flatMap(address -> kb.describedAt(address).stream())
                .filter(entity -> property.ranges().isEmpty()
                        || entity.types().isEmpty()
                        || !Collections.disjoint(kb.allTypes(entity), property.ranges()))
                .findFirst()
                .map(entity -> new Stated(entity.asValue(), field.text().isEmpty() ? entity.id() : field.text()));
        if (linked.isPresent()) {
            return Optional.of(List.of(linked.get()));
        }
        List<Stated> spellings = field.names().stream()
                .flatMap(text -> Stream.concat(
                                SchemaOrg.decode(field.key(), text).stream(), Stream.of(text, Names.upright(text)))
                        .distinct()
                        .flatMap(spelling -> names.whole(spelling.replace('\n', ' ')).stream())
                        .map(found -> new Stated(found.value(), text)))
                .toList();
        Optional<Stated> known =
                spellings.stream().filter(DeclaredValues::isKnown).findFirst();
        if (known.isPresent()
                || field.form() == Field.Form.NAME
                || SchemaOrg.decode(field.key(), field.text()).isPresent()) {
            return Optional.of(
                    known.or(() -> spellings.stream().findFirst()).stream().toList());
        }
        if (reading.cut() != Reading.Words.usual(property).cut()) {
            return Optional.empty();
        }
        List<Stated> listed = field.text()
                .lines()
                .flatMap(line -> FieldReader.items(line, names, Integer.MAX_VALUE).stream())
                .toList();
        // "Doskaly, Maren" is one name or two.
        boolean isAmbiguous = listed.size() == 2
                && listed.stream().noneMatch(DeclaredValues::isKnown)
                && field.text().startsWith(listed.get(0).text() + ",")
                && !listed.get(0).text().contains(" ");
        return Optional.of(listed.stream()
                .limit(isAmbiguous ? 0 : reading.all() ? listed.size() : 1)
                .toList());
    }

    /** A name that several known entities share is still text. */
    private static boolean isKnown(Stated stated) {
        return !(stated.value() instanceof EntityValue link && link.isNew());
    }
}
