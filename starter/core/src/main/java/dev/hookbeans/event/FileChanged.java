package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;
import java.util.List;

/**
 * A watched file has changed. The matcher names the files to watch, such as {@code .env|pom.xml}.
 *
 * @param event {@code change}, {@code add} or {@code unlink}
 */
@MatcherField("file_path")
public record FileChanged(EventMetadata envelope, Path filePath, String event)
        implements HookEvent, DecisionTyped<FileChanged.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Watches the absolute {@code paths}, so that {@link FileChanged} fires for them. */
    public static Decision watchPaths(List<Path> paths) {
        return new Decision(Answer.PASS.with(Field.WATCH_PATHS, paths));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
