package dev.hookbeans.console.cli;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code hookbeans settings}: prints the effective settings and their origins. */
@Command(
        name = "settings",
        description = "Show the settings that Claude Code applies in a directory, and where each comes from.",
        mixinStandardHelpOptions = true)
final class SettingsCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where the agent starts. Default: this directory.")
    private Path directory = Path.of("");

    @Option(names = "--show-secrets", description = "Do not mask variables, headers and tokens.")
    private boolean showSecrets;

    @Override
    public Integer call() {
        ProjectOutputSupport output = ProjectOutputSupport.openProject(shared, directory);
        Settings settings = output.project().settings();
        JsonNode effective = showSecrets ? settings.effective() : Secrets.mask(settings.effective());
        if (shared.isJsonFormat()) {
            shared.printJson(toJson(settings, effective));
        } else {
            printSettings(output, settings, effective);
        }
        return ProjectOutputSupport.getExitCode(settings.findings());
    }

    private ObjectNode toJson(Settings settings, JsonNode effective) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().set("effective", effective);
        ObjectNode origins = json.putObject("origins");
        settings.all().forEach((pointer, setting) -> {
            ObjectNode origin = putOrigin(origins.putObject(pointer), setting);
            for (Setting shadowed : setting.shadows()) {
                putOrigin(origin.withArrayProperty("shadows").addObject(), shadowed)
                        .set("value", getDisplayValue(shadowed));
            }
        });
        ProjectOutputSupport.putFindings(json.putArray("findings"), settings.findings());
        ArrayNode files = json.putArray("files");
        for (SettingsFile file : settings.files()) {
            files.addObject()
                    .put("scope", file.scope().label())
                    .put("file", file.path().toString())
                    .put("status", formatStatus(file));
        }
        return json;
    }

    private void printSettings(ProjectOutputSupport output, Settings settings, JsonNode effective) {
        output.print("Files, weakest first");
        for (SettingsFile file : settings.files()) {
            output.print(
                    "  %-8s %-9s %s", file.scope().label(), formatStatus(file), output.formatLocation(file.path()));
        }
        output.print("");
        output.print(effective.isEmpty() ? "Nothing is set." : "Effective settings");
        settings.all().forEach((pointer, setting) -> {
            boolean leaf = setting.members().isEmpty() && setting.elements().isEmpty();
            if (leaf || !setting.shadows().isEmpty()) {
                String value = leaf ? " = " + effective.at(pointer) : "";
                output.print("  %-60s  %s", pointer + value, formatSource(output, setting));
            }
            for (Setting shadowed : setting.shadows()) {
                output.print("  %-60s  %s", "    shadows " + getDisplayValue(shadowed), formatSource(output, shadowed));
            }
        });
        output.print(settings.findings());
        output.print("Not seen: command-line flags, and policy from a server, a device profile or the registry.");
    }

    private JsonNode getDisplayValue(Setting setting) {
        return showSecrets ? setting.value() : setting.masked();
    }

    private static ObjectNode putOrigin(ObjectNode json, Setting setting) {
        return ProjectOutputSupport.putOrigin(json, setting.scope().label(), setting.origin());
    }

    private static String formatSource(ProjectOutputSupport output, Setting setting) {
        return setting.scope().label() + " " + output.formatLocation(setting.origin());
    }

    private static String formatStatus(SettingsFile file) {
        if (file.isDiscarded()) {
            return "discarded";
        }
        return file.exists() ? "loaded" : "missing";
    }
}
