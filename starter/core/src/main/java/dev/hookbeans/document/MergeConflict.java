package dev.hookbeans.document;

import java.util.Optional;

/**
 * A value that two concurrent edits changed in different ways.
 *
 * @param location a JSON Pointer, or a description such as {@code line 12}
 * @param edited the value in the edited text, with secrets masked; empty if that side removed it
 * @param current the same for the file's current content
 * @param fingerprint a hash of the unmasked values, so that a choice applies only to the values that it was made for
 */
public record MergeConflict(String location, Optional<String> edited, Optional<String> current, int fingerprint) {

    /** The version that resolves a conflict. */
    public enum Side {
        EDITED,
        CURRENT
    }
}
