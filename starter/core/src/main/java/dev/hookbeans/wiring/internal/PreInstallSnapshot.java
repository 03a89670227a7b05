package dev.hookbeans.wiring.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.agent.internal.HookConfigFormat;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.GitExclusion;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The structure of a file before the first install, which lets an uninstall restore it: an empty list may have been
 * created by the install or by the user. It contains none of the file's values.
 *
 * @param markers the markers of the owners that have installed since
 * @param newFolders the parent directories that did not exist, innermost first
 * @param blankText the text of a file that had only white space or empty braces
 * @param empty the JSON pointers of lists and objects that existed but were empty
 * @param unset the JSON pointers of null values, each with its YAML spelling: empty, {@code ~} or {@code null}
 * @param newHeader the top-level members that the agent requires and the file lacked
 * @param unexcludedDigest the digest of a local settings file that had no {@link GitExclusion} yet
 */
public record PreInstallSnapshot(
        List<String> markers,
        List<Path> newFolders,
        boolean hadFile,
        @Nullable String blankText,
        List<String> empty,
        Map<String, String> unset,
        List<String> newHeader,
        @Nullable String unexcludedDigest) {

    /** Used if no snapshot is stored. The file is then never deleted, since it may have existed before. */
    private static final PreInstallSnapshot UNKNOWN =
            new PreInstallSnapshot(List.of(), List.of(), true, null, List.of(), Map.of(), List.of(), null);

    static PreInstallSnapshot read(Path file, UserEnvironment environment) {
        try {
            return EventCodec.getMapper().readValue(getSnapshotFile(file, environment), PreInstallSnapshot.class);
        } catch (JacksonException _) {
            return UNKNOWN;
        }
    }

    /** Stores the file's current structure, or keeps the earlier snapshot if an owner still has entries in it. */
    public static void save(HookEntryEditor entryEditor, String marker, UserEnvironment environment) {
        PreInstallSnapshot stored = read(entryEditor.getPath(), environment);
        List<String> present = stored.markers.stream()
                .filter(each -> !new HookEntryEditor(
                                new HookConfigFile(entryEditor.getPath(), entryEditor.getFormat()),
                                new OwnerMarker(each))
                        .findMarkedEntries()
                        .isEmpty())
                .toList();
        PreInstallSnapshot snapshot =
                present.isEmpty() ? capture(entryEditor.getEditor(), entryEditor.getFormat()) : stored;
        List<String> markers =
                Stream.concat(present.stream(), Stream.of(marker)).distinct().toList();
        PreInstallSnapshot updated = new PreInstallSnapshot(
                markers,
                snapshot.newFolders,
                snapshot.hadFile,
                snapshot.blankText,
                snapshot.empty,
                snapshot.unset,
                snapshot.newHeader,
                snapshot.unexcludedDigest);
        OwnerOnlyFiles.write(
                getSnapshotFile(entryEditor.getPath(), environment),
                EventCodec.getMapper().writeValueAsString(updated));
    }

    private static PreInstallSnapshot capture(HookConfigEditor text, HookConfigFormat format) {
        TextFile file = text.getFile();
        List<String> pointers = Stream.concat(
                        Stream.of(format.eventsPointer()),
                        text.at(format.eventsPointer()).propertyNames().stream()
                                .map(event -> JsonDocument.pointer(format.eventsPointer(), event)))
                .toList();
        return new PreInstallSnapshot(
                List.of(),
                Stream.iterate(
                                file.path().getParent(),
                                directory -> directory != null && !Files.exists(directory),
                                Path::getParent)
                        .toList(),
                file.exists(),
                file.text().matches("[\\s{}]*") ? file.text() : null,
                pointers.stream()
                        .filter(pointer -> text.at(pointer).isContainer()
                                && text.at(pointer).isEmpty())
                        .toList(),
                pointers.stream()
                        .filter(pointer -> text.at(pointer).isNull())
                        .collect(Collectors.toMap(
                                pointer -> pointer,
                                pointer -> createNullPattern(pointer)
                                        .matcher(file.text())
                                        .results()
                                        .map(found -> found.group(1))
                                        .findFirst()
                                        .orElse(" null"))),
                format.header().keySet().stream()
                        .filter(name -> !text.at("").has(name))
                        .toList(),
                GitExclusion.of(file.path())
                        .filter(exclusion -> file.exists() && !exclusion.isPresent())
                        .map(_ -> computeDigest(file.text()))
                        .orElse(null));
    }

    private static String computeDigest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** Removes the exclusion if the file is restored to its original text. Anything added since may be a secret. */
    EditPlan restoreExclusion(Path file, EditPlan plan) {
        return plan.text(file)
                        .filter(text -> computeDigest(text).equals(unexcludedDigest))
                        .isPresent()
                ? plan.withGitExclusion(file, false)
                : plan;
    }

    /** Removes the list or object at {@code pointer} if it is empty and did not exist before the install. */
    void restoreIfEmptied(HookConfigEditor text, String pointer) {
        if (pointer.isEmpty() || !text.at(pointer).isEmpty() || empty.contains(pointer)) {
            return;
        }
        if (unset.containsKey(pointer)) {
            text.set(pointer, JsonNodeFactory.instance.nullNode());
        } else {
            text.remove(pointer);
        }
    }

    /**
     * Returns the plan of the pending edits. If no hook remains, it also removes everything else that the install
     * added.
     */
    EditPlan restore(HookConfigEditor text, HookConfigFormat format) {
        restoreIfEmptied(text, format.eventsPointer());
        if (text.at(format.eventsPointer()).valueStream().allMatch(JsonNode::isEmpty)) {
            newHeader.forEach(name -> text.remove("/" + name));
        }
        TextFile file = text.getFile();
        EditPlan plan = text.plan();
        boolean nothingLeft =
                text.at("").isEmpty() && plan.text(file.path()).orElse("").matches("[\\s{}]*");
        if (nothingLeft && !hadFile && !Files.isSymbolicLink(file.path())) {
            return file.delete().pruning(newFolders);
        }
        return nothingLeft && blankText != null ? file.replace(blankText) : restoreNullSpelling(file, plan);
    }

    private EditPlan restoreNullSpelling(TextFile file, EditPlan plan) {
        String text = plan.text(file.path()).orElse(null);
        if (text == null || unset.isEmpty()) {
            return plan;
        }
        for (Map.Entry<String, String> key : unset.entrySet()) {
            text = createNullPattern(key.getKey())
                    .matcher(text)
                    .replaceFirst(found -> found.group(1).equals(" null") ? key.getValue() : "$0");
        }
        return file.replace(text);
    }

    /** Returns a pattern that captures the YAML spelling of null for the last key of {@code pointer}. */
    private static Pattern createNullPattern(String pointer) {
        String key = Pattern.quote(pointer.substring(pointer.lastIndexOf('/') + 1));
        return Pattern.compile("(?m)(?<=^ {0,16}" + key + ":)((?: (?i:~|null))?)(?= *$| +#)");
    }

    private static Path getSnapshotFile(Path file, UserEnvironment environment) {
        String id = computeDigest(file.toString());
        return environment.stateDir().resolve("originals").resolve(id + ".json");
    }
}
