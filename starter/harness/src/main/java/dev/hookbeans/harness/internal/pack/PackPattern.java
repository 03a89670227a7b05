package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.text.Glob;
import dev.hookbeans.harness.internal.text.StepLimiter;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of a pack: the detector for one mistake, and the guidance for the agent that makes it.
 *
 * @param group its directory relative to {@code patterns}; may be empty
 * @param unless files that contain a match of this expression are skipped
 * @param unlessBuild modules whose build file contains a match of this expression are skipped
 * @param since the minimum version of the pack's library to which the pattern applies
 * @param skills the skills that the feedback suggests
 */
public record PackPattern(
        String name,
        String group,
        String description,
        String guidance,
        MatchSeverity level,
        Action action,
        Scope scope,
        Detector detector,
        @Nullable TranslatedRegex unless,
        @Nullable TranslatedRegex unlessBuild,
        @Nullable Library library,
        @Nullable Version since,
        List<String> skills,
        Path file) {

    /** Returns whether the pattern applies to written files, rather than only to shell commands or to nothing. */
    public boolean appliesToFiles() {
        return action != Action.MUTE && (scope.matchesTool("Write") || scope.matchesTool("Edit"));
    }

    /** The hook's response to a match. */
    public enum Action {
        /** Feedback after the call. */
        FEEDBACK,
        /** Additional context before the call, which proceeds. */
        ADVISE,
        ASK,
        DENY,
        /** No response, because the pattern declares neither a supported event nor an action. */
        MUTE;

        public boolean isBeforeCall() {
            return this != FEEDBACK && this != MUTE;
        }
    }

    /** The tools and paths to which a pattern applies. */
    public record Scope(@Nullable Pattern tool, @Nullable Glob glob, List<Glob> ignored) {

        public boolean matchesTool(String name) {
            return tool == null || new StepLimiter().containsMatch(tool, name);
        }

        /** Tests {@code path}, which is relative to the project root, or null for a call without a path. */
        public boolean matchesPath(@Nullable String path) {
            if (path == null) {
                return glob == null;
            }
            return (glob == null || glob.matches(path)) && ignored.stream().noneMatch(element -> element.matches(path));
        }
    }
}
