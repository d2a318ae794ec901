package dev.okele.extract.pages;

/** How much of the heap an index gives to the pages that it keeps parsed. No result depends on it. */
final class PageRoom {
    /** Of what is free when the index opens, since a knowledge base may have taken most. */
    private static final double SHARE_OF_FREE = 0.45;

    /** Of the whole heap, since what is not free may be garbage. */
    private static final double LEAST_SHARE = 0.1;

    private PageRoom() {}

    static long bytes() {
        Runtime heap = Runtime.getRuntime();
        long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
        return (long) Math.max(SHARE_OF_FREE * free, LEAST_SHARE * heap.maxMemory());
    }
}
