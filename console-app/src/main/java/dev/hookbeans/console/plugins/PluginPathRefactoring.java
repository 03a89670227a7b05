package dev.hookbeans.console.plugins;

import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.plugin.Plugin;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Plans one addition, move or deletion in a plugin, together with the paths that refer to the affected files. */
final class PluginPathRefactoring {

    private static final Map<ComponentKind, String> COMPONENT_KEYS = Map.of(
            ComponentKind.SKILL, "skills",
            ComponentKind.COMMAND, "commands",
            ComponentKind.AGENT, "agents",
            ComponentKind.OUTPUT_STYLE, "outputStyles");
    private static final List<String> OTHER_PATH_KEYS = List.of(
            "hooks",
            "mcpServers",
            "lspServers",
            "monitors",
            "workflows",
            "themes",
            "experimental/monitors",
            "experimental/themes");

    /** A manifest or a marketplace entry. */
    private record Declaration(Path file, String pointer) {}

    private final PluginTarget plugin;
    private final TextEdits edits = new TextEdits();

    PluginPathRefactoring(PluginTarget plugin) {
        this.plugin = plugin;
    }

    EditPlan planAddComponent(ComponentKind kind, Path file, String text) {
        EditPlan creation = PluginFileEdits.planCreate(file, text);
        declareIfNotLoaded(kind, file, creation);
        return creation.and(edits.toPlan());
    }

    EditPlan planMove(Path from, Path to) {
        if (to.startsWith(from) && !to.equals(from)) {
            throw RequestRejectedException.invalid("Cannot move " + toRelativePath(from) + " into itself.");
        }
        UnaryOperator<String> rewriter = text -> rewriteRootReferences(text, from, to);
        EditPlan move = PluginFileEdits.planMove(from, to, plugin.root(), rewriter);
        updateDeclaredPaths(from, to, move);
        streamReferringFiles().filter(file -> !file.startsWith(from)).forEach(file -> edits.editText(file, rewriter));
        for (ComponentFile component : plugin.scan(FileView.disk()).componentFiles()) {
            if (component.path().startsWith(from)) {
                Path moved = to.resolve(from.relativize(component.path()));
                if (moved.toString().endsWith(component.kind() == ComponentKind.SKILL ? "SKILL.md" : ".md")) {
                    declareIfNotLoaded(component.kind(), moved, move);
                }
            }
        }
        return move.and(edits.toPlan());
    }

    EditPlan planDelete(Path path) {
        EditPlan deletion = PluginFileEdits.planDelete(path, plugin.root());
        updateDeclaredPaths(path, null, deletion);
        return deletion.and(edits.toPlan());
    }

    private void updateDeclaredPaths(Path from, @Nullable Path to, EditPlan fileChanges) {
        FileView after = FileView.disk().with(fileChanges);
        List<Declaration> declarations = new ArrayList<>();
        if (plugin.hasManifest() && !plugin.getManifestFile().startsWith(from)) {
            declarations.add(new Declaration(plugin.getManifestFile(), ""));
        }
        plugin.directoryEntries()
                .forEach(listed ->
                        declarations.add(new Declaration(listed.getMarketplaceFile(), listed.getEntryPointer())));
        for (Declaration declaration : declarations) {
            edits.editJson(
                    declaration.file(),
                    edit -> Stream.concat(COMPONENT_KEYS.values().stream(), OTHER_PATH_KEYS.stream())
                            .forEach(key -> updateKey(edit, declaration.pointer() + "/" + key, key, from, to, after)));
        }
    }

    private void updateKey(JsonEdit edit, String pointer, String key, Path from, @Nullable Path to, FileView after) {
        JsonNode value = edit.at(pointer);
        List<String> items = new ArrayList<>();
        if (value.isString()) {
            items.add(pointer);
        } else if (value.isArray()) {
            // Backwards, so that a removal does not shift the remaining indexes.
            for (int index = value.size() - 1; index >= 0; index--) {
                items.add(pointer + "/" + index);
            }
        } else if (key.equals("commands")) {
            value.propertyNames().forEach(name -> items.add(JsonDocument.pointer(pointer, name)));
        }
        for (String item : items) {
            String pathPointer = value.isObject() ? item + "/source" : item;
            String declared = edit.at(pathPointer).stringValue("");
            if (!declared.startsWith("./") || declared.indexOf(0) >= 0) {
                continue;
            }
            Path path = plugin.root().resolve(declared).normalize();
            if (to != null && path.startsWith(from)) {
                edit.set(pathPointer, "./" + toRelativePath(to.resolve(from.relativize(path))));
            } else if (path.startsWith(from) || (from.startsWith(path) && isEmptyDirectory(path, after))) {
                if (value.isString() && COMPONENT_KEYS.containsValue(key)) {
                    // Without the key, the unlisted files in the default directory would load.
                    edit.set(item, List.of());
                } else {
                    edit.remove(item);
                }
            }
        }
    }

    private static boolean isEmptyDirectory(Path path, FileView files) {
        return !files.isFile(path) && files.list(path).stream().allMatch(child -> isEmptyDirectory(child, files));
    }

    private void declareIfNotLoaded(ComponentKind kind, Path file, EditPlan fileChanges) {
        String key = COMPONENT_KEYS.get(kind);
        if (key == null
                || plugin.scan(FileView.disk().with(fileChanges.and(edits.toPlan()))).componentFiles().stream()
                        .anyMatch(component ->
                                component.kind() == kind && component.path().equals(file))) {
            return;
        }
        Optional<Declaration> entry = plugin.listing()
                .filter(listed -> !plugin.hasManifest()
                        || (kind == ComponentKind.SKILL
                                && listed.entry().manifest().json().has(key)))
                .map(listed -> new Declaration(listed.getMarketplaceFile(), listed.getEntryPointer()));
        if (entry.isEmpty() && !plugin.hasManifest()) {
            return;
        }
        Declaration declaration = entry.orElse(new Declaration(plugin.getManifestFile(), ""));
        String pointer = declaration.pointer() + "/" + key;
        String path = "./" + toRelativePath(kind == ComponentKind.SKILL ? file.resolveSibling("") : file);
        edits.editJson(declaration.file(), edit -> {
            JsonNode value = edit.at(pointer);
            if (value.isObject()) {
                edit.set(JsonDocument.pointer(pointer, PluginFileEdits.getBaseName(file), "source"), path);
                return;
            }
            if (value.isString()) {
                edit.set(pointer, List.of(value));
            } else if (value.isMissingNode() && entry.isEmpty() && kind != ComponentKind.SKILL) {
                // In a manifest this key replaces the default directory, whose files must stay loaded.
                plugin.scan(FileView.disk().with(fileChanges)).componentFiles().stream()
                        .filter(other -> other.kind() == kind
                                && other.path().startsWith(plugin.root().resolve(kind.directory())))
                        .forEach(other -> edit.append(pointer, "./" + toRelativePath(other.path())));
            }
            edit.append(pointer, path);
        });
    }

    /** Returns the files in which Claude Code substitutes {@code CLAUDE_PLUGIN_ROOT}. */
    private Stream<Path> streamReferringFiles() {
        Plugin loaded = plugin.scan(FileView.disk()).load();
        return Stream.of(
                        Stream.of(plugin.getManifestFile()),
                        Stream.of(".lsp.json", "monitors/monitors.json").map(plugin.root()::resolve),
                        loaded.hooks().stream().map(hook -> hook.origin().file()),
                        loaded.mcpServers().stream()
                                .map(server -> server.origin().file()),
                        loaded.components().all().stream().map(component -> component.file()))
                .flatMap(files -> files)
                .filter(file -> file.startsWith(plugin.root()) && Files.isRegularFile(file))
                .distinct();
    }

    private String rewriteRootReferences(String text, Path from, Path to) {
        Matcher reference = Pattern.compile("(CLAUDE_PLUGIN_ROOT}?(?:\\\\?\")?/)" + Pattern.quote(toRelativePath(from))
                        + "(?![\\w-]|\\.\\w)")
                .matcher(text);
        String target = toRelativePath(to);
        if (reference.find() && !target.matches("[\\p{L}\\p{N}_./-]+")) {
            throw RequestRejectedException.invalid("Commands refer to " + toRelativePath(from)
                    + ", so its new path may have only letters, digits and _ . / -, but was '" + target + "'.");
        }
        return reference.replaceAll("$1" + Matcher.quoteReplacement(target).replaceFirst("^\\d", "\\\\$0"));
    }

    private String toRelativePath(Path path) {
        return plugin.root().relativize(path).toString().replace(File.separatorChar, '/');
    }
}
