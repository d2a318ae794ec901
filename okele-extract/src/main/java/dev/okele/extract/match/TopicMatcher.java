package dev.okele.extract.match;

import dev.okele.core.learn.Codec;
import dev.okele.core.learn.PageMatcher;
import dev.okele.core.learn.Training;
import java.util.Optional;

/**
 * The default page matcher. It learns where each site names the topic of a page: the place, among title, headings,
 * address and marked elements, whose text varies with the examples whose facts the page states. A page that bears an
 * entity's name is then held against namesakes by the entity's known facts and class. On a list page, each row
 * of a table that names the entity is held against namesakes likewise.
 */
public final class TopicMatcher implements PageMatcher {
    @Override
    public String name() {
        return "topic";
    }

    @Override
    public Model learn(Training training) {
        RecordMatcher records = new RecordMatcher(training);
        return new TopicModel(new SiteProfiler(training, records).learn(), training, records);
    }

    @Override
    public boolean learnsFromProvisionalFacts() {
        return true;
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(
                Codec.of(SiteProfiler.Profiles.class, model -> ((TopicModel) model).profiles(), TopicModel::new));
    }
}
