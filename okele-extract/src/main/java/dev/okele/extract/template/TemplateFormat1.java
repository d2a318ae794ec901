package dev.okele.extract.template;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.okele.core.page.Key;
import dev.okele.core.store.Data;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Conversion;
import dev.okele.extract.field.FieldMapping;
import dev.okele.extract.field.Glossary;
import dev.okele.extract.field.Reading;
import dev.okele.extract.field.Rule;
import dev.okele.extract.field.RuleCounts;
import dev.okele.extract.field.Shapes;
import java.util.List;
import java.util.Map;

/** Reads the templates of a model of format 1. The records here are that format, and never change. */
final class TemplateFormat1 {
    private record Model(Map<String, Site> sites) {}

    private record Site(int examples, Map<String, List<Template>> templates) {}

    private record Template(OldRule rule, Glossary glossary, double ofFamiliar, double ofUnfamiliar) {}

    private record OldRule(Locator locator, OldReading reading) {}

    private sealed interface Locator {}

    private record LabelLocator(String label, String scope) implements Locator {}

    private record PathLocator(List<Key.Step> steps, String cue) implements Locator {}

    private record PhraseLocator(String phrase) implements Locator {}

    private sealed interface OldReading {}

    private record Numbers(ValueParser.Pick pick, Conversion conversion, boolean all) implements OldReading {}

    private record Dates(ValueParser.Pick pick, DateReader.Order order, boolean all) implements OldReading {}

    private record Texts(Reading.Cut cut, boolean all) implements OldReading {}

    private TemplateFormat1() {}

    static TemplateModel.Stored read(Data saved) {
        return new TemplateModel.Stored(ImmutableMap.copyOf(Maps.transformValues(
                saved.as(Model.class).sites(),
                site -> new TemplateModel.Site(
                        site.examples(),
                        ImmutableMap.copyOf(Maps.transformValues(
                                site.templates(),
                                templates -> templates.stream()
                                        .map(TemplateFormat1::convert)
                                        .toList()))))));
    }

    /** Format 1 learned a source's reliability under its rule's wording, so that is its id. It kept no counts. */
    private static TemplateModel.Template convert(Template old) {
        Key key = key(old.rule().locator());
        Reading reading = reading(old.rule().reading(), old.glossary());
        return new TemplateModel.Template(
                new Rule(reading + " " + key, key, reading, RuleCounts.NONE),
                new FieldMapping.Confidence(old.ofFamiliar(), old.ofUnfamiliar()));
    }

    private static Key key(Locator locator) {
        if (locator instanceof LabelLocator label) {
            String scope = label.scope();
            return scope.startsWith(" under \"")
                    ? new Key.Label(label.label(), scope.substring(" under \"".length(), scope.length() - 1), "")
                    : new Key.Label(label.label(), "", scope.replaceFirst("^ in ", ""));
        }
        return locator instanceof PathLocator path
                ? new Key.Path(path.steps(), path.cue())
                : new Key.Phrase(((PhraseLocator) locator).phrase());
    }

    private static Reading reading(OldReading old, Glossary glossary) {
        if (old instanceof Numbers numbers) {
            return new Reading.Numbers(
                    numbers.pick(), Reading.Mark.PAGE, numbers.conversion(), numbers.all(), Shapes.UNMEASURED);
        }
        return old instanceof Texts texts
                ? new Reading.Words(texts.cut(), texts.all(), glossary, Reading.Translation.ANY)
                : new Reading.Dates(
                        ((Dates) old).pick(), ((Dates) old).order(), ((Dates) old).all(), Shapes.UNMEASURED);
    }
}
