package dev.hookbeans.event.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A multiple-choice question. */
public record Question(String question, @Nullable String header, List<Option> options, boolean multiSelect) {

    /** One option that the user can select. */
    public record Option(
            String label,
            @Nullable String description,
            @Nullable String preview) {}
}
