package dev.hookbeans.java.internal.summary;

import java.util.List;

/**
 * One failure in a build log. Paths below the project root are relative.
 *
 * @param subject {@code file:line} of a compiler error, the name of a test, or the first line of another error
 * @param details the message; for a test also its root cause and the project's own stack frames
 */
public record BuildFailure(Kind kind, String subject, List<String> details) {

    /** The step that failed. */
    public enum Kind {
        COMPILER,
        TEST,
        BUILD
    }

    /** Identifies this failure across runs, in which line numbers, times and a test's message may differ. */
    public String toKey() {
        return kind == Kind.TEST ? subject : (subject + " " + details).replaceAll("\\d+", "");
    }
}
