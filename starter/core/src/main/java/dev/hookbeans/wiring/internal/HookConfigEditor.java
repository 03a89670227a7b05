package dev.hookbeans.wiring.internal;

import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.agent.internal.HookConfigFormat;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.YamlEdit;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Edits a configuration file in any of the agents' syntaxes, and accumulates the edits into a plan. */
public final class HookConfigEditor {

    private static final Pattern SCRIPT_TABLE = Pattern.compile("(?ms)^const hooks = (\\{.*?^});\\r?$");

    private final TextFile file;
    private final Function<String, JsonNode> values;
    private final BiConsumer<String, Object> setter;
    private final BiConsumer<String, Object> appender;
    private final Consumer<String> remover;
    private final Supplier<EditPlan> planner;

    private HookConfigEditor(TextFile file, JsonEdit edit, Supplier<EditPlan> planner) {
        this.file = file;
        this.values = edit::at;
        this.setter = edit::set;
        this.appender = edit::append;
        this.remover = edit::remove;
        this.planner = planner;
    }

    private HookConfigEditor(TextFile file, YamlEdit edit) {
        this.file = file;
        this.values = edit::at;
        this.setter = edit::set;
        this.appender = edit::append;
        this.remover = edit::remove;
        this.planner = edit::plan;
    }

    /** Throws a {@link DocumentException} if the file cannot be read or parsed. */
    public static HookConfigEditor read(HookConfigFile config) {
        TextFile file = TextFile.read(config.path());
        return switch (config.format().syntax()) {
            case JSON -> editJson(JsonDocument.parse(file));
            case JSON_WITH_COMMENTS -> editJson(JsonDocument.parseLenient(file));
            case YAML -> new HookConfigEditor(file, YamlDocument.parse(file).edit());
            case SCRIPT ->
                editScript(file, Objects.requireNonNull(config.format().script()));
        };
    }

    /** Parses a TOML, YAML or JSON file, selected by the extension of {@code path}. */
    public static JsonNode readValues(Path path) {
        TextFile file = TextFile.read(path);
        if (path.toString().endsWith(".toml")) {
            try {
                return TomlMapper.shared().readTree(file.text());
            } catch (JacksonException e) {
                int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
                throw new DocumentException.Parse(new Origin(path, Math.max(1, line), 1), "Not valid TOML.");
            }
        }
        return path.toString().matches(".*\\.ya?ml")
                ? YamlDocument.parse(file).root()
                : JsonDocument.parseLenient(file).root();
    }

    private static HookConfigEditor editJson(JsonDocument document) {
        JsonEdit edit = document.edit();
        return new HookConfigEditor(document.file(), edit, edit::plan);
    }

    /**
     * Edits the hook table of a generated script. The script is regenerated from {@code template}, or deleted when
     * empty.
     */
    private static HookConfigEditor editScript(TextFile file, String template) {
        var table = SCRIPT_TABLE.matcher(file.text());
        boolean found = table.find();
        if (!found && !file.text().isBlank()) {
            throw new DocumentException.Parse(
                    file.origin(0), "This is not the extension that Hookbeans writes. Rename or remove it.");
        }
        String paddedTable = found ? "\n".repeat(file.origin(table.start(1)).line() - 1) + table.group(1) : "";
        JsonEdit edit =
                JsonDocument.parse(TextFile.of(file.path(), paddedTable)).edit();
        return new HookConfigEditor(file, edit, () -> {
            String hooks = edit.at("").toPrettyString().replace("\r\n", "\n");
            String script =
                    template.replace(HookConfigFormat.HOOKS_PLACEHOLDER, hooks).replace("\n", file.lineEnd());
            return edit.at("").isEmpty() ? file.delete() : file.replace(script);
        });
    }

    TextFile getFile() {
        return file;
    }

    public JsonNode at(String pointer) {
        return values.apply(pointer);
    }

    void set(String pointer, Object value) {
        setter.accept(pointer, value);
    }

    void append(String pointer, Object value) {
        appender.accept(pointer, value);
    }

    void remove(String pointer) {
        remover.accept(pointer);
    }

    EditPlan plan() {
        return planner.get();
    }
}
