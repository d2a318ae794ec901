package dev.okele.llm;

import com.google.common.collect.Sets;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Doubt;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Codec;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Preview;
import dev.okele.core.learn.Request;
import dev.okele.core.learn.Supplement;
import dev.okele.core.learn.Training;
import dev.okele.core.learn.ValueExtractor;
import dev.okele.core.page.Region;
import dev.okele.core.statistics.Proportion;
import dev.okele.extract.text.AbsentReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has a model quote the values that are still missing from the prose of an entity's pages. */
record PassageReader(Chat chat, Optional<Preview> preview) implements ValueExtractor {
    private static final int SITES_PER_ENTITY = 2;

    /** A model that is right less often than this on known values, overall or for a property, is not asked. */
    private static final double TRUSTED = 0.7;

    PassageReader(Chat chat) {
        this(chat, Optional.empty());
    }

    @Override
    public String name() {
        return AbsentReader.NAME;
    }

    @Override
    public String describeSettings() {
        return "model " + chat.name();
    }

    @Override
    public ValueExtractor prepare(Preview given) {
        return new PassageReader(chat, Optional.of(given));
    }

    /** A reader that only its control questions measure. */
    @Override
    public Model learn(Training training) {
        return new Reader(chat, unmeasured(), new Quotations(chat, training), Optional.empty());
    }

    /** The first training has every example. The others' readers answer for their held-out examples from the trial, with no call. */
    @Override
    public Stream<? extends Model> learnEach(List<Training> trainings) {
        if (preview.isEmpty()) {
            return trainings.stream().map(this::learn);
        }
        Training whole = trainings.get(0);
        ReaderTrial trial = ReaderTrial.run(chat, whole, preview.get());
        chat.meter().noteMeasure("reader", trial.without(Set.of()).overall());
        return IntStream.range(0, trainings.size())
                .mapToObj(place -> new Reader(
                        chat,
                        trial.without(Sets.difference(ids(whole), ids(trainings.get(place)))),
                        new Quotations(chat, trainings.get(place)),
                        place == 0 ? Optional.empty() : Optional.of(trial)));
    }

    /** What was measured of one model says nothing of another. */
    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Codec.of(
                ReaderTrial.Measure.class,
                model -> ((Reader) model).measure(),
                (saved, training) -> new Reader(
                        chat,
                        saved.model().equals(chat.name()) ? saved : unmeasured(),
                        new Quotations(chat, training),
                        Optional.empty())));
    }

    private ReaderTrial.Measure unmeasured() {
        return new ReaderTrial.Measure(chat.name(), Map.of(), Set.of());
    }

    private static Set<String> ids(Training training) {
        return training.examples().stream().map(Entity::id).collect(Collectors.toSet());
    }

    /** @param trial gives the answers, if this reader is a fold's */
    private record Reader(Chat chat, ReaderTrial.Measure measure, Quotations quotations, Optional<ReaderTrial> trial)
            implements Model, Described {
        @Override
        public List<Claim> extract(Request request) {
            return List.of();
        }

        @Override
        public Supplement<Claim> supplement(Request request, List<Claim> found) {
            Entity entity = request.entity();
            List<Property> missing = without(request.properties(), found).stream()
                    .filter(property -> entity.values(property.id()).isEmpty())
                    .toList();
            List<Claim> claims = new ArrayList<>();
            try {
                if (trial.isPresent()) {
                    Set<String> ids = missing.stream().map(Property::id).collect(Collectors.toSet());
                    weigh(
                            trial.get().claimsOf(entity).stream()
                                    .filter(claim -> ids.contains(claim.property()))
                                    .toList(),
                            claims);
                } else {
                    read(entity, missing, request.regions(), found, claims);
                }
                return Supplement.of(claims);
            } catch (NoAnswerException failure) {
                return failure.<Claim>asSupplement().withItems(claims);
            }
        }

        private void read(
                Entity entity, List<Property> missing, List<Region> all, List<Claim> ofOthers, List<Claim> claims)
                throws NoAnswerException {
            List<Region> regions = new ArrayList<>(all);
            regions.removeIf(
                    region -> measure.barrenSites().contains(region.page().site()));
            // The controls can only lower a reliability, so what fails with the best of them needs no call at all.
            List<Property> open = missing.stream()
                    .filter(property -> reliability(property.id(), ControlScore.MOST_TRUSTED) >= TRUSTED)
                    .toList();
            for (int sites = 0; sites < SITES_PER_ENTITY && !open.isEmpty(); sites++) {
                List<SitePassages> found = SitePassages.find(entity, open, regions);
                if (found.isEmpty() || !Controls.SHIPPED.ofReader(chat).isPassed()) {
                    return;
                }
                SitePassages best = found.get(0);
                weigh(quotations.read(entity, best, ofOthers), claims);
                regions.removeIf(region -> region.page().site().equals(best.site()));
                open = without(open, claims);
            }
        }

        /** As a doubt, the reliability also bounds the probability of a fact that rests on the model alone. */
        private void weigh(List<Claim> read, List<Claim> claims) throws NoAnswerException {
            for (Claim claim : read) {
                double reliability = reliability(
                        claim.property(), Controls.SHIPPED.ofReader(chat).reliability());
                if (reliability >= TRUSTED) {
                    claims.add(claim.with(new Doubt("a language model chose the words", reliability)));
                }
            }
        }

        private double reliability(String property, double ofControls) {
            double overall = measure.overall().smoothed(ofControls);
            return overall < TRUSTED
                    ? overall
                    : measure.byProperty()
                            .getOrDefault(property, Proportion.NONE)
                            .smoothed(Math.min(overall, ofControls));
        }

        private static List<Property> without(List<Property> properties, List<Claim> claims) {
            Set<String> given = claims.stream()
                    .filter(claim -> claim.confidence() > 0.5)
                    .map(Claim::property)
                    .collect(Collectors.toSet());
            return properties.stream()
                    .filter(property -> !given.contains(property.id()))
                    .toList();
        }

        @Override
        public List<Note> describe() {
            List<Note> notes = new ArrayList<>();
            measure.byProperty()
                    .forEach((id, marks) -> notes.add(Note.of(
                            "",
                            id,
                            "precision on " + (int) marks.judged() + " known values",
                            marks.right() / marks.judged())));
            new TreeSet<>(measure.barrenSites())
                    .forEach(site -> notes.add(new Note(site, "", "its prose gave", "nothing")));
            return notes;
        }
    }
}
