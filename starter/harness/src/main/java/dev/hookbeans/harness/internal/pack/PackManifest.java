package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.internal.YamlFieldReader;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.text.Glob;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pack's optional {@code pack.yaml}.
 *
 * @param since the minimum library version for the guidance, the skills and the gate
 */
public record PackManifest(
        String name,
        @Nullable Library library,
        @Nullable Version since,
        @Nullable SkillRequirement gate,
        @Nullable SourceRepository reference) {

    /**
     * The skills that the agent must read before it writes a file.
     *
     * @param glob restricts the gate to matching paths
     * @param trigger restricts the gate to files that contain a match
     * @param count the required number of skills whose names start with {@code prefix}
     * @param skills by skill name, an expression that makes the skill required for a file that contains a match
     */
    public record SkillRequirement(
            @Nullable Glob glob,
            @Nullable TranslatedRegex trigger,
            int count,
            String prefix,
            Map<String, TranslatedRegex> skills) {}

    /**
     * The git repository of the library's source.
     *
     * @param tag a tag template that contains <code>{version}</code>
     * @param paths the paths in the repository that the policy header recommends to the agent
     */
    public record SourceRepository(String repository, String tag, List<String> paths) {}

    static PackManifest read(String directoryName, YamlFieldReader fields) {
        fields.rejectUnknownKeys("name", "library", "since", "gate", "reference");
        Library library = fields.getOptional("library", Library::parse);
        Version since = fields.getOptional("since", Version::parseRequired);
        if (library == null && (since != null || fields.hasValue("reference"))) {
            throw fields.createInvalidValueException(since == null ? "reference" : "since", "it requires `library`");
        }
        return new PackManifest(
                fields.getString("name", directoryName),
                library,
                since,
                fields.hasValue("gate") ? readSkillRequirement(fields.getMapping("gate")) : null,
                fields.hasValue("reference") ? readSourceRepository(fields.getMapping("reference")) : null);
    }

    private static SkillRequirement readSkillRequirement(YamlFieldReader fields) {
        fields.rejectUnknownKeys("glob", "trigger", "count", "prefix", "skills");
        YamlFieldReader skillFields = fields.getMapping("skills");
        Map<String, TranslatedRegex> skills = new LinkedHashMap<>();
        skillFields
                .getKeys()
                .forEach(
                        skill -> skills.put(skill, skillFields.getRequired(skill, TranslatedRegex::compileJavaScript)));
        Integer count = fields.getOptional("count", Integer::parseUnsignedInt);
        return new SkillRequirement(
                fields.getOptional("glob", Glob::new),
                fields.getOptional("trigger", TranslatedRegex::compileJavaScript),
                count != null ? count : skills.isEmpty() ? 1 : 0,
                fields.getString("prefix", ""),
                skills);
    }

    private static SourceRepository readSourceRepository(YamlFieldReader fields) {
        fields.rejectUnknownKeys("repository", "tag", "paths");
        return new SourceRepository(
                fields.getRequired("repository", Function.identity()),
                fields.getString("tag", "v{version}"),
                fields.getList("paths", Function.identity()));
    }
}
