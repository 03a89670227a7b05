package dev.hookbeans.agent.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The syntax and structure of a hook configuration file.
 *
 * @param eventsPointer the JSON Pointer of the object that has a list for each event
 * @param header additional top-level members that the agent requires
 * @param script for {@link Syntax#SCRIPT}, the file's template, with the placeholder {@link #HOOKS_PLACEHOLDER}
 */
public record HookConfigFormat(
        Syntax syntax,
        String eventsPointer,
        Map<String, Integer> header,
        @Nullable String script) {

    public static final String HOOKS_PLACEHOLDER = "HOOKS_TABLE";

    /** The language of the file. */
    public enum Syntax {
        JSON,
        JSON_WITH_COMMENTS,
        YAML,
        /** A generated script that embeds the hooks as JSON. */
        SCRIPT
    }

    static HookConfigFormat of(Syntax syntax) {
        return new HookConfigFormat(syntax, "/hooks", Map.of(), null);
    }

    static HookConfigFormat versioned() {
        return new HookConfigFormat(Syntax.JSON, "/hooks", Map.of("version", 1), null);
    }
}
