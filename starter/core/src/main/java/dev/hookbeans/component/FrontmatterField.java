package dev.hookbeans.component;

import java.util.List;

/**
 * Describes a frontmatter key that Claude Code reads, for validation and for generated forms.
 *
 * @param choices the supported values, or empty if any value is valid
 */
public record FrontmatterField(String key, Type type, List<String> choices) {

    /** The type of the field's value. */
    public enum Type {
        TEXT,
        FLAG,
        NUMBER,
        /** A list, or text that is split at commas and spaces outside brackets. */
        LIST,
        /** Nested values, such as hooks. */
        STRUCTURE
    }

    static FrontmatterField of(String key, Type type, String... choices) {
        return new FrontmatterField(key, type, List.of(choices));
    }
}
