package dev.okele.extract.language.english;

import java.util.BitSet;

/** Finds the parts of a sentence that it does not assert: what is negated, doubted, supposed or asked. */
final class Denials {
    private Denials() {}

    /** The tokens that must not be taken for facts. */
    static BitSet in(Tokens tokens) {
        BitSet denied = new BitSet();
        if (tokens.is(tokens.size() - 1, "?")) {
            denied.set(0, tokens.size());
        }
        for (int token = 0; token < tokens.size(); token++) {
            if (denies(tokens, token)) {
                denied.set(scopeStart(tokens, token), scopeEnd(tokens, token));
            }
        }
        return denied;
    }

    private static boolean denies(Tokens tokens, int token) {
        if (!tokens.is(token, WordClass.DENIAL) || !tokens.isPlain(token)) {
            return false;
        }
        if (tokens.isAny(token, "rather", "instead", "failed", "declined")) {
            return tokens.isAny(token + 1, "than", "of") || (tokens.is(token + 1, "to") && !tokens.isNumber(token + 2));
        }
        return !tokens.isAny(token + 1, "only", "just", "until", "least", "fewer", "less", "doubt");
    }

    /** A denied verb takes its subject with it, and "is untrue" the whole statement before it. */
    private static int scopeStart(Tokens tokens, int cue) {
        if (tokens.isAny(cue, "untrue", "false", "myth") || tokens.isAny(cue + 1, "true", "correct")) {
            return 0;
        }
        boolean onVerb = tokens.is(cue, WordClass.AUXILIARY)
                || tokens.is(cue - 1, WordClass.AUXILIARY)
                || tokens.is(cue, "never");
        int start = cue;
        while (onVerb && start > 0 && !partsClauses(tokens, start - 1)) {
            start--;
        }
        return start;
    }

    private static boolean partsClauses(Tokens tokens, int token) {
        return tokens.isAny(token, ",", ";", "(", ")", "that")
                || tokens.is(token, WordClass.CONJUNCTION)
                || tokens.is(token, WordClass.RELATIVE)
                || tokens.is(token, WordClass.SUBORDINATOR);
    }

    private static int scopeEnd(Tokens tokens, int cue) {
        // An inserted or fronted denial ends at its comma; another runs on through a list.
        boolean endsAtComma = tokens.isMark(cue - 1) || tokens.is(cue - 1, WordClass.SUBORDINATOR);
        int depth = 0;
        for (int token = cue + 1; token < tokens.size(); token++) {
            depth += tokens.is(token, "(") ? 1 : tokens.is(token, ")") ? -1 : 0;
            boolean opensClause = tokens.is(token + 1, WordClass.PRONOUN) || tokens.is(token + 1, WordClass.AUXILIARY);
            boolean ends = tokens.isAny(token, ";", "but", "although", "though", "whereas", "while")
                    || (tokens.is(token, ",") && !tokens.isNumber(token + 1) && (endsAtComma || opensClause))
                    || (tokens.is(token, "and") && (opensClause || tokens.isVerb(token + 1)));
            if (depth < 0 || (depth == 0 && ends)) {
                return token;
            }
        }
        return tokens.size();
    }
}
