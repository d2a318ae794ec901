package dev.okele.extract.field;

import dev.okele.core.learn.Request;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import java.util.List;

/** A model that gives properties to the keys which pages offer, and can say by what. */
public interface FieldModel {
    /** A key's fields on one page, and one property that they may be. */
    record Judged(Page page, List<Field> fields, FieldMapper.Option option) {}

    /** Every pair of a key and a property that something points to, whether or not it is read. */
    List<Judged> judge(Request request);
}
