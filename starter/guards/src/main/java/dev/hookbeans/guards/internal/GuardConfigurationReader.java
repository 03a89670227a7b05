package dev.hookbeans.guards.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.document.internal.YamlFieldReader;
import dev.hookbeans.guards.internal.GuardConfiguration.Example;
import dev.hookbeans.guards.internal.rule.BuiltInRule;
import dev.hookbeans.guards.internal.rule.CommandPattern;
import dev.hookbeans.guards.internal.rule.PathPatterns;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.guards.internal.rule.TeamRule;
import dev.hookbeans.shell.FileAccess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code guards.yaml}. An invalid entry becomes a finding, and does not hide the other entries. */
final class GuardConfigurationReader {

    private final Path root;
    private final Path home;
    private final List<TeamRule> rules = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();
    private final Map<String, RuleDecision> stricterDecisions = new HashMap<>();
    private final List<Relaxation> relaxations = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    GuardConfigurationReader(Path root, Path home) {
        this.root = root;
        this.home = home;
    }

    GuardConfiguration readConfiguration(FileView files) {
        collectError(() -> {
            YamlDocument document = YamlDocument.parse(files.read(root.resolve(GuardConfiguration.FILE)));
            YamlFieldReader fields = new YamlFieldReader(document);
            collectError(() -> fields.rejectUnknownKeys("rules", "decisions", "exemptions"));
            readEntries(document, "rules", this::readRule);
            readEntries(document, "exemptions", this::readExemption);
            YamlFieldReader decisions = fields.getMapping("decisions");
            decisions.getKeys().forEach(id -> collectError(() -> readDecision(decisions, id)));
        });
        boolean valid = findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR);
        return new GuardConfiguration(rules, examples, stricterDecisions, valid ? relaxations : List.of(), findings);
    }

    private void readEntries(YamlDocument document, String key, Consumer<YamlFieldReader> reader) {
        YamlFieldReader fields = new YamlFieldReader(document);
        collectError(() -> {
            if (fields.hasValue(key) && !fields.getNode(key).isArray()) {
                throw fields.createInvalidValueException(key, "it must be a list");
            }
            for (int index = 0; index < fields.getNode(key).size(); index++) {
                String pointer = "/" + key + "/" + index;
                collectError(() -> reader.accept(new YamlFieldReader(document, pointer)));
            }
        });
    }

    private void readRule(YamlFieldReader fields) {
        fields.rejectUnknownKeys("id", "decision", "reason", "command", "except", "paths", "access", "examples");
        String id = fields.getRequired("id", this::parseNewId);
        List<CommandPattern> commands = readValues(fields, "command", CommandPattern::parse);
        PathPatterns paths = readPaths(fields);
        List<FileAccess.Kind> kinds = readValues(fields, "access", GuardConfigurationReader::parseAccessKind);
        if (paths == null && (commands.isEmpty() || !kinds.isEmpty())) {
            throw fields.createInvalidValueException(
                    "paths", kinds.isEmpty() ? "a rule needs `command`, `paths` or both" : "`access` needs `paths`");
        }
        TeamRule rule = new TeamRule(
                id,
                fields.getEnum("decision", RuleDecision.DENY),
                fields.getRequired("reason", Function.identity()),
                commands,
                readValues(fields, "except", CommandPattern::parse),
                paths,
                kinds.isEmpty() ? EnumSet.of(FileAccess.Kind.WRITE, FileAccess.Kind.DELETE) : Set.copyOf(kinds));
        rules.add(rule);
        YamlFieldReader ruleExamples = fields.getMapping("examples");
        ruleExamples.rejectUnknownKeys("stops", "passes");
        for (String key : List.of("stops", "passes")) {
            examples.addAll(readValues(
                    ruleExamples,
                    key,
                    command -> new Example(rule, command, key.equals("stops"), ruleExamples.getOrigin(key))));
        }
        if (readValues(ruleExamples, "stops", Function.identity()).isEmpty()) {
            findings.add(GuardFindingType.GUARDS_EXAMPLE_MISSING.createFinding(
                    fields.getOrigin("id"),
                    "The rule `" + id + "` has no example, so nothing shows that it can match.",
                    "Add a command that it stops under `examples.stops`."));
        }
    }

    private void readExemption(YamlFieldReader fields) {
        fields.rejectUnknownKeys("rule", "command", "paths", "reason");
        String id = fields.getRequired(
                "rule",
                text -> rules.stream().anyMatch(rule -> rule.id().equals(text))
                        ? text
                        : findBuiltInRule(text).id());
        List<CommandPattern> commands = readValues(fields, "command", CommandPattern::parse);
        PathPatterns paths = readPaths(fields);
        if (commands.isEmpty() && paths == null) {
            throw fields.createInvalidValueException(
                    "rule", "an exemption needs `command`, `paths` or both; `decisions` switches a whole rule off");
        }
        String description = id + " is exempt for" + (commands.isEmpty() ? "" : " command " + fields.getNode("command"))
                + (paths == null ? "" : " paths " + fields.getNode("paths"));
        relaxations.add(new Relaxation(description, fields.getOrigin("rule"), id, RuleDecision.OFF, commands, paths));
    }

    private void readDecision(YamlFieldReader decisions, String id) {
        BuiltInRule rule = decisions.getRequired(id, _ -> findBuiltInRule(id));
        RuleDecision decision = decisions.getEnum(id, rule.decision());
        if (rule.decision().isStricterThan(decision)) {
            String description = id + " is " + decision + " instead of " + rule.decision();
            relaxations.add(new Relaxation(description, decisions.getOrigin(id), id, decision, List.of(), null));
        } else {
            stricterDecisions.put(id, decision);
        }
    }

    private @Nullable PathPatterns readPaths(YamlFieldReader fields) {
        List<String> patterns = readValues(fields, "paths", pattern -> {
            if (!pattern.matches("[^!\\x00][^?\\[{\\x00]*+") || pattern.isBlank()) {
                throw new IllegalArgumentException(
                        "`" + pattern + "` must be a path whose only wildcards are * and **");
            }
            return pattern;
        });
        return patterns.isEmpty() ? null : new PathPatterns(patterns, root, home);
    }

    /** Reads one value or a list of values. */
    private static <T> List<T> readValues(YamlFieldReader fields, String key, Function<String, T> parser) {
        return fields.getNode(key).isString() ? List.of(fields.getRequired(key, parser)) : fields.getList(key, parser);
    }

    private String parseNewId(String id) {
        if (!id.matches("[\\w.-]{1,80}")) {
            throw new IllegalArgumentException("it must be up to 80 letters, digits, dots, underscores and hyphens");
        }
        if (Stream.concat(rules.stream(), Stream.of(BuiltInRule.values()))
                .anyMatch(rule -> rule.id().equals(id))) {
            throw new IllegalArgumentException("another rule has the id `" + id + "`");
        }
        return id;
    }

    private static BuiltInRule findBuiltInRule(String id) {
        if (id.equals(BuiltInRule.CHANGE_GUARDS.id())) {
            throw new IllegalArgumentException("the rule `" + id + "` cannot be changed");
        }
        return Stream.of(BuiltInRule.values())
                .filter(rule -> rule.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no built-in rule has the id `" + id + "`"
                        + NameSuggester.findClosestName(
                                        id,
                                        Stream.of(BuiltInRule.values())
                                                .map(BuiltInRule::id)
                                                .toList())
                                .map(closest -> "; the closest is `" + closest + "`")
                                .orElse("")));
    }

    private static FileAccess.Kind parseAccessKind(String name) {
        if (!name.matches("read|write|delete")) {
            throw new IllegalArgumentException("it must be read, write or delete, but was `" + name + "`");
        }
        return FileAccess.Kind.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private void collectError(Runnable reader) {
        try {
            reader.run();
        } catch (DocumentException exception) {
            findings.add(GuardFindingType.GUARDS_FILE_INVALID.createFinding(
                    exception.origin(),
                    exception.reason(),
                    "Correct it. Until then the built-in rules apply without exemptions."));
        }
    }
}
