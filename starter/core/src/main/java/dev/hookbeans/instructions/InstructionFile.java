package dev.hookbeans.instructions;

import dev.hookbeans.document.TextFile;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One file of instructions, with the files that it imports.
 *
 * @param scope {@code MANAGED}, {@code USER}, {@code PROJECT} or {@code LOCAL}; an import has its importer's scope
 * @param paths the globs that trigger {@link Trigger#MATCHING_FILE}; otherwise empty
 * @param characterCount the length of the text that the model receives, without frontmatter and imported files
 * @param imports the {@code @path} references in source order, without prose such as {@code @Transactional}
 */
public record InstructionFile(
        TextFile file,
        Kind kind,
        SettingsScope scope,
        Trigger trigger,
        List<String> paths,
        int characterCount,
        List<InstructionImport> imports) {

    /** Why Claude Code reads the file. */
    public enum Kind {
        /** {@code CLAUDE.md} or {@code CLAUDE.local.md}. */
        CLAUDE_MD,
        /** {@code AGENTS.md}, which loads only in a project without a {@code CLAUDE.md}. */
        AGENTS_MD,
        /** A file under {@code .claude/rules}. */
        RULE,
        /** The managed setting {@code claudeMd}. The path is that of its settings file. */
        SETTING,
        /** The index of automatic memory, {@code MEMORY.md}. */
        MEMORY,
        IMPORT
    }

    /** When the file enters the context. */
    public enum Trigger {
        SESSION_START,
        /** When the agent reads a file that matches {@link InstructionFile#paths()}. */
        MATCHING_FILE,
        /** When the agent reads a file in the subdirectory that the instructions belong to. */
        FILE_IN_DIRECTORY
    }

    public Path path() {
        return file.path();
    }

    /** Returns this file, then the files that it loads through imports, depth first. */
    public Stream<InstructionFile> flatten() {
        return Stream.concat(
                Stream.of(this),
                imports.stream().flatMap(each -> each.file().stream()).flatMap(InstructionFile::flatten));
    }
}
