package dev.hookbeans.harness.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.YamlFieldReader;
import dev.hookbeans.harness.internal.library.LibraryVersionResolver;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.text.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A project's {@code .hookbeans/harness.yaml}. It configures the harness but cannot switch it on. An invalid value is
 * reported as a finding and replaced by its default.
 *
 * @param packs directories relative to the project root, or {@code spring}; null for the default packs
 * @param disabled globs that are matched against a pattern's {@code name} and {@code group/name}
 * @param reference whether library sources may be cloned
 * @param mirrors by pack name, a repository to clone instead of the one in the pack's manifest
 * @param subagentModels the models that subagents may use; empty allows all
 * @param blockedSubagentModels the models that subagents may not use, even if {@code subagentModels} matches
 */
public record HarnessSettings(
        @Nullable List<String> packs,
        List<Glob> disabled,
        GateMode gate,
        LessonsImportMode lessons,
        boolean reference,
        Map<String, String> mirrors,
        List<Glob> subagentModels,
        List<Glob> blockedSubagentModels,
        List<Finding> findings) {

    public static final String FILE = LibraryVersionResolver.SETTINGS_FILE;

    private static final List<String> KEYS = List.of(
            "packs",
            "disable",
            "gate",
            "lessons",
            "reference",
            "mirrors",
            "subagentModels",
            "blockedSubagentModels",
            "versions");

    /** When an import of the project's lessons is added to {@code CLAUDE.md}. */
    public enum LessonsImportMode {
        /** Only if the lessons are too long for the policy header. */
        AUTO,
        ALWAYS,
        NEVER
    }

    static HarnessSettings read(Path file) {
        List<Finding> findings = new ArrayList<>();
        YamlFieldReader emptyFields = new YamlFieldReader(YamlDocument.parse(TextFile.of(file, "")));
        YamlFieldReader fields =
                readOrDefault(emptyFields, findings, () -> new YamlFieldReader(YamlDocument.read(file)));
        for (String key : fields.getKeys()) {
            if (!KEYS.contains(key)) {
                findings.add(createInvalidValueFinding(
                        fields.createInvalidValueException(key, "the supported keys are " + String.join(", ", KEYS))));
            }
        }
        readOrDefault(List.of(), findings, () -> readVersions(fields.getMapping("versions")));
        List<Glob> models = readOrDefault(List.of(), findings, () -> fields.getList("subagentModels", Glob::new));
        if (fields.getKeys().contains("subagentModels") && models.isEmpty()) {
            findings.add(HarnessFindingType.HARNESS_MODELS_EMPTY.createFinding(
                    fields.getOrigin("subagentModels"),
                    "An empty list of subagent models enforces nothing: every model is allowed.",
                    "List the models that subagents may use, or remove the key."));
        }
        return new HarnessSettings(
                fields.hasValue("packs")
                        ? readOrDefault(
                                List.of(Pack.SPRING),
                                findings,
                                () -> fields.getList(
                                        "packs", text -> Path.of(text).toString()))
                        : null,
                readOrDefault(List.of(), findings, () -> fields.getList("disable", Glob::new)),
                readOrDefault(GateMode.ADVISE, findings, () -> fields.getEnum("gate", GateMode.ADVISE)),
                readOrDefault(
                        LessonsImportMode.AUTO, findings, () -> fields.getEnum("lessons", LessonsImportMode.AUTO)),
                // An invalid value or an unparsable file may have been meant to disable cloning.
                readOrDefault(false, findings, () -> fields.getBoolean("reference", fields != emptyFields)),
                readOrDefault(Map.of(), findings, () -> readMirrors(fields.getMapping("mirrors"))),
                models,
                readOrDefault(List.of(), findings, () -> fields.getList("blockedSubagentModels", Glob::new)),
                List.copyOf(findings));
    }

    public boolean isDisabled(PackPattern pattern) {
        return disabled.stream()
                .anyMatch(glob -> glob.matches(pattern.name()) || glob.matches(pattern.group() + "/" + pattern.name()));
    }

    /**
     * Validates the {@code versions} field. {@link LibraryVersionResolver} reads the values itself, for each module.
     */
    private static List<@Nullable Version> readVersions(YamlFieldReader fields) {
        return fields.getKeys().stream()
                .<@Nullable Version>map(key -> fields.getOptional(key, Version::parseRequired))
                .toList();
    }

    private static Map<String, String> readMirrors(YamlFieldReader fields) {
        return fields.getKeys().stream()
                .collect(Collectors.toMap(Function.identity(), pack -> fields.getRequired(pack, Function.identity())));
    }

    /** Returns the value of {@code reader}. If it is invalid, adds a finding and returns {@code fallback}. */
    private static <T> T readOrDefault(T fallback, List<Finding> findings, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (DocumentException e) {
            findings.add(createInvalidValueFinding(e));
            return fallback;
        }
    }

    private static Finding createInvalidValueFinding(DocumentException e) {
        return HarnessFindingType.HARNESS_SETTINGS_INVALID.createFinding(
                e.origin(), e.reason(), "Correct it, or remove it.");
    }
}
