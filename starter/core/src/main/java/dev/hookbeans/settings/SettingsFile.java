package dev.hookbeans.settings;

import static dev.hookbeans.settings.internal.SettingsFindingType.SETTINGS_UNREADABLE;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.settings.internal.HookSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One settings file, which may not exist, and the values that Claude Code accepts from it. */
public final class SettingsFile {

    private final SettingsScope scope;
    private final TextFile file;
    private final @Nullable Setting accepted;
    private final boolean discarded;
    private final List<HookEntry> hooks;
    private final List<Finding> findings;

    SettingsFile(
            SettingsScope scope,
            TextFile file,
            @Nullable Setting accepted,
            boolean discarded,
            List<HookEntry> hooks,
            List<Finding> findings) {
        this.scope = scope;
        this.file = file;
        this.accepted = accepted;
        this.discarded = discarded;
        this.hooks = hooks;
        this.findings = findings;
    }

    /** Reads and validates the file at {@code path}. Errors are reported as findings. */
    public static SettingsFile read(SettingsScope scope, Path path, FileView files) {
        try {
            return of(scope, files.read(path));
        } catch (DocumentException.Read e) {
            return ofUnreadable(scope, e);
        }
    }

    /** Validates {@code file}, which may contain unsaved text. */
    public static SettingsFile of(SettingsScope scope, TextFile file) {
        try {
            JsonDocument document = JsonDocument.parse(file);
            if (!document.root().isObject()) {
                throw new DocumentException.Parse(document.origin(""), "The file must contain one JSON object.");
            }
            return new SettingsCheck(scope, document).check();
        } catch (DocumentException.Parse e) {
            return ofRejected(scope, file, e);
        }
    }

    static SettingsFile ofUnreadable(SettingsScope scope, DocumentException.Read cause) {
        return ofRejected(scope, TextFile.of(cause.origin().file(), ""), cause);
    }

    private static SettingsFile ofRejected(SettingsScope scope, TextFile file, DocumentException cause) {
        JsonDocument lenientDocument = parseLeniently(file);
        Function<String, Finding> finding = consequence ->
                FindingCollector.createUnusableFileFinding(SETTINGS_UNREADABLE, cause, file, consequence);
        if (scope != SettingsScope.MANAGED) {
            return new SettingsCheck(scope, lenientDocument).checkRejected(file, finding);
        }
        String consequence = cause instanceof DocumentException.Parse
                ? "Claude Code refuses to start."
                : "Claude Code ignores this whole file.";
        HookSettings droppedHooks =
                new HookSettings(lenientDocument, "/hooks", scope, consequence, new FindingCollector(lenientDocument));
        return new SettingsFile(
                scope, file, null, true, droppedHooks.getEntries(), List.of(finding.apply(consequence)));
    }

    /** Parses {@code file} allowing comments and trailing commas. Returns an empty document if that fails too. */
    private static JsonDocument parseLeniently(TextFile file) {
        try {
            JsonDocument document = JsonDocument.parseLenient(file);
            if (document.root().isObject()) {
                return document;
            }
        } catch (DocumentException.Parse _) {
            // Nothing of the file can be read.
        }
        return JsonDocument.parse(TextFile.of(file.path(), ""));
    }

    public SettingsScope scope() {
        return scope;
    }

    public Path path() {
        return file.path();
    }

    public boolean exists() {
        return file.exists();
    }

    /** The text as it was read. */
    public TextFile text() {
        return file;
    }

    /** Whether Claude Code rejects the file. It may still apply its restrictions, which {@link #get} then returns. */
    public boolean isDiscarded() {
        return discarded;
    }

    /** Returns the value that Claude Code accepts at {@code pointer} in this file, before merging. */
    public Optional<Setting> get(String pointer) {
        return Optional.ofNullable(accepted).flatMap(root -> root.get(pointer));
    }

    /** The hooks that Claude Code loads from this file. */
    public List<HookEntry> hooks() {
        return get("/hooks").isPresent() ? hooks : List.of();
    }

    /** The valid hooks that Claude Code does not load because of another error in this file. */
    public List<HookEntry> lostHooks() {
        return get("/hooks").isPresent() ? List.of() : hooks;
    }

    public List<Finding> findings() {
        return findings;
    }

    /**
     * Starts an edit of the file's current content on disk.
     *
     * @throws DocumentException if the file is unreadable or is not JSON; an invalid file is never treated as empty
     */
    public JsonEdit edit() {
        return JsonDocument.read(path()).edit();
    }

    @Override
    public String toString() {
        return scope.label() + " " + path();
    }
}
