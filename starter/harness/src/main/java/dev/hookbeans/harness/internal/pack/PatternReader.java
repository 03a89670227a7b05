package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.YamlFieldReader;
import dev.hookbeans.event.EventType;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.PackPattern.Action;
import dev.hookbeans.harness.internal.syntax.Language;
import dev.hookbeans.harness.internal.syntax.SyntaxRule;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads one pattern file. */
final class PatternReader {

    private final Markdown markdown;
    private final YamlFieldReader fields;
    private final PackLoader loader;

    /**
     * Parses the frontmatter of {@code file}.
     *
     * @throws DocumentException here and in {@link #read} if the pattern is invalid
     */
    PatternReader(TextFile file, PackLoader loader) {
        this.markdown = Markdown.parseByLines(file);
        this.fields = PatternFrontmatterParser.read(markdown);
        this.loader = loader;
    }

    PackPattern read(String group, @Nullable Library library) {
        Version since = fields.getOptional("since", Version::parseRequired);
        if (since != null && library == null) {
            throw fields.createInvalidValueException("since", "the pack has no pack.yaml that names a `library`");
        }
        for (String key : List.of("fix", "transform", "suggestedSkills")) {
            reportIgnoredIf(
                    fields.hasValue(key),
                    key,
                    "It is not supported.",
                    key.endsWith("Skills") ? "Write `suggestSkills`." : "Remove it.");
        }
        return new PackPattern(
                fields.getRequired("name", String::strip),
                group,
                fields.getString("description", ""),
                markdown.body().strip().replace("\r\n", "\n"),
                readSeverity(),
                readAction(),
                new PackPattern.Scope(
                        fields.getOptional("tool", PatternReader::compileToolRegex),
                        fields.getOptional("glob", loader::internGlob),
                        readList("ignoreGlob", loader::internGlob)),
                readDetector(),
                fields.getOptional("unless", TranslatedRegex::compileJavaScript),
                fields.getOptional("unlessBuild", TranslatedRegex::compileJavaScript),
                library,
                since,
                readList("suggestSkills", Function.identity()),
                markdown.file().path());
    }

    private static Pattern compileToolRegex(String regex) {
        return Pattern.compile(
                TranslatedRegex.compileJavaScript(regex).pattern().pattern(), Pattern.CASE_INSENSITIVE);
    }

    private <T> List<T> readList(String key, Function<String, T> parser) {
        boolean isNotList = fields.hasValue(key) && !fields.getNode(key).isArray();
        reportIgnoredIf(isNotList, key, "It is not a list.", "Put the value in square brackets.");
        return isNotList ? List.of() : fields.getList(key, parser);
    }

    private MatchSeverity readSeverity() {
        try {
            return fields.getEnum("level", MatchSeverity.INFO);
        } catch (DocumentException _) {
            reportIgnoredIf(true, "level", "It defaults to info.", "Use critical, high, medium, warning or info.");
            return MatchSeverity.INFO;
        }
    }

    private Action readAction() {
        String event = fields.getString("event", "").toLowerCase(Locale.ROOT);
        String action = fields.getString("action", "").toLowerCase(Locale.ROOT);
        if (event.equals("after") || event.equalsIgnoreCase(EventType.POST_TOOL_USE)) {
            return Action.FEEDBACK;
        }
        if (action.equals("deny") || action.equals("ask")) {
            return action.equals("deny") ? Action.DENY : Action.ASK;
        }
        if (event.equalsIgnoreCase(EventType.PRE_TOOL_USE)) {
            return Action.ADVISE;
        }
        loader.addFinding(HarnessFindingType.PATTERN_MUTE.createFinding(
                fields.getOrigin("event"), "The pattern never reports a match.", "Add `event: after`."));
        return Action.MUTE;
    }

    private Detector readDetector() {
        String kind = fields.getString("detector", "regex");
        if (kind.equals("ast")) {
            return readSyntaxDetector();
        }
        if (kind.equals("property") && fields.hasValue("table")) {
            Path pattern = markdown.file().path();
            return new Detector.RemovedPropertyDetector(fields.getRequired(
                    "table",
                    name -> new RemovedProperties(
                            loader.readFile(pattern.resolveSibling(name)).text())));
        }
        if (kind.equals("property")) {
            return new Detector.PropertyDetector(
                    fields.getRequired("key", TranslatedRegex::compileJavaScript),
                    fields.hasValue("value")
                            ? fields.getRequired("value", TranslatedRegex::compileJavaScript)
                            : TranslatedRegex.compileJavaScript(""));
        }
        return new Detector.RegexDetector(
                fields.getRequired("pattern", TranslatedRegex::compileJavaScript),
                fields.getString("matchInComments", "").equals("true"));
    }

    private Detector readSyntaxDetector() {
        String key =
                Stream.of("rule", "rules").filter(fields::hasValue).findFirst().orElse("pattern");
        if (!fields.hasValue(key)) {
            throw fields.createInvalidValueException("detector", "`ast` needs a `pattern` or a `rule`");
        }
        JsonNode value = fields.getNode(key);
        List<JsonNode> alternatives = value.isArray() ? value.valueStream().toList() : List.of(value);
        SyntaxRule rule = key.equals("pattern")
                ? new SyntaxRule(
                        alternatives.stream().map(this::createPatternRule).toList(),
                        JsonNodeFactory.instance.objectNode(),
                        fields.getNode("utils"))
                : new SyntaxRule(alternatives, fields.getNode("constraints"), fields.getNode("utils"));
        // A rule may be meant for just one of the languages that its glob covers.
        List<String> errors = null;
        for (Language language : Language.findByGlob(fields.getString("glob", ""))) {
            if (errors == null
                    || (!errors.isEmpty() && rule.getCompileErrors(language).size() < errors.size())) {
                errors = rule.getCompileErrors(language);
            }
        }
        if (errors == null || errors.size() == alternatives.size()) {
            throw fields.createInvalidValueException(
                    key, errors == null || errors.isEmpty() ? "it is empty" : errors.getFirst());
        }
        for (String error : errors) {
            loader.addFinding(HarnessFindingType.PATTERN_PART_IGNORED.createFinding(
                    fields.getOrigin(key), "One alternative never matches: " + error + ".", "Correct or remove it."));
        }
        return new Detector.SyntaxDetector(rule);
    }

    private JsonNode createPatternRule(JsonNode code) {
        ObjectNode rule = JsonNodeFactory.instance.objectNode().set("pattern", code);
        if (fields.hasValue("inside")) {
            rule.putObject("inside").put("stopBy", "end").set("pattern", fields.getNode("inside"));
        }
        return rule;
    }

    private void reportIgnoredIf(boolean ignored, String key, String reason, String action) {
        if (ignored) {
            loader.addFinding(HarnessFindingType.PATTERN_PART_IGNORED.createFinding(
                    fields.getOrigin(key), "`" + key + "` is ignored. " + reason, action));
        }
    }
}
