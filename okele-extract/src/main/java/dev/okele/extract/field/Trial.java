package dev.okele.extract.field;

import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.statistics.Proportion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One reading, tried on the samples of one key. All rules are measured by it. */
final class Trial {
    /** A sample's later values are not marked. */
    static final int VALUES_MARKED = 100;

    /**
     * What the reading gave for one sample.
     *
     * @param spoke whether it read anything
     * @param score the F1 of its values against the known ones
     */
    record Outcome(boolean spoke, double score, Hits same, Hits near, Proportion familiar, Proportion unfamiliar) {
        static final Outcome SILENCE =
                new Outcome(false, 0, new Hits(1, 0, 0), new Hits(1, 0, 0), Proportion.NONE, Proportion.NONE);

        boolean isMarked() {
            return familiar.judged() + unfamiliar.judged() > 0;
        }
    }

    private final List<Sample> samples;
    private final PropertyProfile profile;
    private final SampleScorer scorer;
    private final boolean isUnusual;

    private final Reading reading;
    private final List<Outcome> outcomes = new ArrayList<>();

    /** A reading gets a glossary or shapes, by which each sample is read as if it had not taught them. */
    Trial(ReadingSearch.Option option, SampleScorer scorer, Reading.Translation translation) {
        this.samples = scorer.samples();
        this.profile = scorer.profile();
        this.scorer = scorer;
        this.isUnusual = option.isUnusual();
        List<List<Stated>> read = new ArrayList<>();
        this.reading = option.reading() instanceof Reading.Words words
                ? translate(words, read, translation)
                : shape((Reading.Figures) option.reading(), read);
        for (int i = 0; i < samples.size(); i++) {
            outcomes.add(scorer.score(i, read.get(i)));
        }
    }

    Reading reading() {
        return reading;
    }

    List<Outcome> outcomes() {
        return outcomes;
    }

    double totalScore() {
        return outcomes.stream().mapToDouble(Outcome::score).sum();
    }

    double scoreWhenSpeaking() {
        return 2
                * totalScore()
                / (1 + 2 * outcomes.stream().filter(Outcome::spoke).count());
    }

    RuleCounts counts(Iterable<Outcome> some) {
        Hits same = Hits.NONE;
        Hits near = Hits.NONE;
        Proportion familiar = Proportion.NONE;
        Proportion unfamiliar = Proportion.NONE;
        for (Outcome outcome : some) {
            same = same.plus(outcome.same());
            near = near.plus(outcome.near());
            familiar = familiar.plus(outcome.familiar());
            unfamiliar = unfamiliar.plus(outcome.unfamiliar());
        }
        return new RuleCounts(same, near, familiar, unfamiliar, isUnusual);
    }

    /** Fills {@code read}, and gives the reading with the shapes that the samples confirm. */
    private Reading shape(Reading.Figures plain, List<List<Stated>> read) {
        List<Sample.Parsed> parsed = new ArrayList<>();
        for (Sample sample : samples) {
            parsed.add(sample.parse(plain, profile));
        }
        List<Shapes> own = Lists.transform(parsed, Sample.Parsed::ifAlmost);
        Shapes all = Shapes.sum(own);
        if (plain instanceof Reading.Numbers
                && !all.counts().isEmpty()
                && 2 * all.all().right() < all.all().judged()) {
            // Where the site's numbers have drifted, near ones are all that can confirm a shape.
            own = Lists.transform(parsed, Sample.Parsed::ifNear);
            all = Shapes.sum(own);
        }
        ParseChooser ofAll = new ParseChooser(all, profile);
        for (int i = 0; i < samples.size(); i++) {
            ParseChooser chooser = ofAll.without(own.get(i));
            List<Stated> values = new ArrayList<>(1);
            for (Parses line : parsed.get(i).lines()) {
                Optional<Stated> value = chooser.attempt(line);
                if (value.isPresent()) {
                    values.add(value.get());
                }
            }
            read.add(values);
        }
        return plain.with(all);
    }

    /** Fills {@code read}, and gives the reading with its glossary. */
    private Reading translate(Reading.Words plain, List<List<Stated>> read, Reading.Translation allowed) {
        samples.forEach(sample -> read.add(sample.read(plain, profile)));
        // Many sentences open alike, so their first words would stand for any common value.
        Reading.Translation translation = plain.cut() == Reading.Cut.WORD || plain.cut() == Reading.Cut.CAPITALISED
                ? Reading.Translation.ABBREVIATIONS
                : profile.isBoolean() ? Reading.Translation.ANY : allowed;
        Property property = profile.property();
        Glossary glossary = new Glossary();
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            if (!read.get(i).isEmpty()) {
                glossary.add(read.get(i), sample.entity(), property, value -> scorer.isWrong(value, sample));
            }
        }
        glossary.findPlaceholders(profile.vocabulary());
        if (translation == Reading.Translation.ANY) {
            glossary.dropConstantWords(
                    (int) read.stream().filter(values -> !values.isEmpty()).count());
        } else {
            glossary.keepAbbreviations();
        }
        Reading.Words translating = new Reading.Words(plain.cut(), plain.all(), glossary, translation);
        int changed = 0;
        int hits = 0;
        for (int i = 0; i < samples.size(); i++) {
            Entity entity = samples.get(i).entity();
            List<Stated> written = read.get(i);
            read.set(
                    i,
                    FieldReader.translated(translating, written, glossary.translateWithout(written, entity, property)));
            if (translation != Reading.Translation.ANY && scorer.hasKnownValue(read.get(i), samples.get(i))) {
                hits++;
                changed += written.equals(read.get(i)) || scorer.hasKnownValue(written, samples.get(i)) ? 0 : 1;
            }
        }
        return 2 * changed > hits
                ? new Reading.Words(plain.cut(), plain.all(), glossary, Reading.Translation.CODES)
                : translating;
    }
}
