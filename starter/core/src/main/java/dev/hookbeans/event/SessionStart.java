package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session starts or resumes.
 *
 * @param source {@code startup}, {@code resume}, {@code clear}, {@code compact} or {@code fork}
 */
@MatcherField("source")
public record SessionStart(
        EventMetadata envelope,
        String source,
        @Nullable String model,
        @Nullable String sessionTitle,
        @Nullable Long secondsSinceLastResponse,
        @Nullable Long contextTokens,
        boolean promptCacheLikelyExpired,
        @Nullable Double estimatedCacheWriteUsd)
        implements HookEvent, DecisionTyped<SessionStart.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    public static Decision renameSession(String title) {
        return new Decision(Answer.PASS.with(Field.SESSION_TITLE, title));
    }

    /** Opens the session with this message, as if the user had typed it. */
    public static Decision initialMessage(String text) {
        return new Decision(Answer.PASS.with(Field.INITIAL_MESSAGE, text));
    }

    /** Watches the absolute {@code paths}, so that {@link FileChanged} fires for them. */
    public static Decision watchPaths(List<Path> paths) {
        return new Decision(Answer.PASS.with(Field.WATCH_PATHS, paths));
    }

    /** Makes the agent reload its skills, after the hook has added some. */
    public static Decision reloadSkills() {
        return new Decision(Answer.PASS.with(Field.RELOAD_SKILLS, true));
    }

    /** Adds text for the model to read. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends ContextualResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }

        public Decision withSessionTitle(String title) {
            return with(Field.SESSION_TITLE, title);
        }

        public Decision withInitialMessage(String text) {
            return with(Field.INITIAL_MESSAGE, text);
        }

        public Decision withWatchPaths(List<Path> paths) {
            return with(Field.WATCH_PATHS, paths);
        }

        public Decision withSkillsReloaded() {
            return with(Field.RELOAD_SKILLS, true);
        }
    }
}
