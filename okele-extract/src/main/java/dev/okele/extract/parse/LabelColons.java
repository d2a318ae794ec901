package dev.okele.extract.parse;

/** Finds the colon that ends a label. */
final class LabelColons {
    private LabelColons() {}

    static boolean isColon(char c) {
        return c == ':' || c == '：';
    }

    static boolean endsIn(String text) {
        return !text.isEmpty() && isColon(text.charAt(text.length() - 1));
    }

    /** Where it is in the start of a line, or -1; not the colon of a time or an address, or one in brackets. */
    static int in(String text) {
        int plain = text.indexOf(':');
        int wide = text.indexOf('：');
        int colon = plain < 0 || wide < 0 ? Math.max(plain, wide) : Math.min(plain, wide);
        if (colon <= 0) {
            return -1;
        }
        boolean joins = colon + 1 < text.length()
                && (text.charAt(colon + 1) == '/'
                        || (Character.isDigit(text.charAt(colon - 1)) && Character.isDigit(text.charAt(colon + 1))));
        boolean bracketed = text.lastIndexOf('(', colon) > text.lastIndexOf(')', colon)
                || text.lastIndexOf('[', colon) > text.lastIndexOf(']', colon);
        return joins || bracketed ? -1 : colon;
    }
}
