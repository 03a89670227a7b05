package dev.hookbeans.instructions;

import dev.hookbeans.document.Origin;
import java.nio.file.Path;
import java.util.Optional;

/**
 * An {@code @path} reference in an instruction file.
 *
 * @param target the path as written, without the {@code @}
 * @param path the target, resolved against the importing file's directory
 * @param file present if {@code status} is {@link Status#LOADED}
 */
public record InstructionImport(
        String target, Origin origin, Path path, Status status, Optional<InstructionFile> file) {

    /** What Claude Code does with the reference. It reports none of the failures. */
    public enum Status {
        LOADED,
        /** An earlier file or import has loaded the target. */
        ALREADY_LOADED,
        /** The target is the importing file, or one that imports it. */
        CYCLE,
        MISSING,
        DIRECTORY,
        /** The target's extension is not one that Claude Code treats as text. */
        UNSUPPORTED_TYPE,
        /** The importing file is itself four imports deep. */
        TOO_DEEP,
        /** The target is outside the project, and the user has not approved external imports. */
        UNAPPROVED,
        /** The target matches {@code claudeMdExcludes}. */
        EXCLUDED,
        /** The target cannot be read, or is larger than 4 MiB. */
        UNREADABLE
    }
}
