package dev.okele.core.enrich;

/** Whether an entity got facts, or else why not. */
public enum Outcome {
    ENRICHED("got facts"),
    NO_NAME("no name to search for"),
    NOTHING_MISSING("no property is missing"),
    NO_PAGES("no page is about it"),
    NAMESAKE("its pages are about a namesake, or could be"),
    NO_CLAIMS("its pages give no new value"),
    TIE("its sources are tied"),
    BELOW_THRESHOLD("no value is probable enough"),
    BUDGET_SPENT("its budget of queries, pages or time ran out"),
    FAILED("a search, a page or a component failed"),
    PARTLY_READ("some of its pages, or parts of them, were malformed or past a limit");

    private final String description;

    Outcome(String description) {
        this.description = description;
    }

    /** The reason in words, as in "no facts: no page is about it". */
    public String description() {
        return description;
    }
}
