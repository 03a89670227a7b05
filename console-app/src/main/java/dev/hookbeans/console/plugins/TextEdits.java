package dev.hookbeans.console.plugins;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.TextFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Accumulates edits into one plan. Unlike separate plans, several of them may change the same file. */
final class TextEdits {

    private final Map<Path, TextFile> originals = new LinkedHashMap<>();
    private final Map<Path, String> texts = new LinkedHashMap<>();

    void editText(Path file, UnaryOperator<String> change) {
        String before = texts.getOrDefault(
                file, originals.computeIfAbsent(file, TextFile::read).text());
        String after = change.apply(before);
        if (!after.equals(before)) {
            texts.put(file, after);
        }
    }

    void editJson(Path file, Consumer<JsonEdit> change) {
        editText(file, text -> {
            JsonEdit edit = JsonDocument.parse(TextFile.of(file, text)).edit();
            change.accept(edit);
            return edit.plan().text(file).orElse(text);
        });
    }

    EditPlan toPlan() {
        return EditPlan.all(originals.values().stream()
                .filter(original -> texts.containsKey(original.path()))
                .map(original -> original.replace(texts.getOrDefault(original.path(), original.text())))
                .toList());
    }
}
