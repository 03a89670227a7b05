package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.LiteralPrefilter;
import dev.hookbeans.harness.internal.text.SourceText;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Compiles a rule's YAML to a {@link CompiledRule} for one language. An invalid rule throws
 * {@link IllegalArgumentException}.
 */
final class RuleCompiler {

    /** The rule keys in ast-grep's evaluation order, which determines the sub-rule that binds a metavariable. */
    private static final List<String> KEYS = List.of(
            "pattern",
            "kind",
            "regex",
            "nthChild",
            "range",
            "all",
            "any",
            "not",
            "matches",
            "inside",
            "has",
            "precedes",
            "follows");

    private static final Pattern AN_PLUS_B = Pattern.compile("(?:([+-]?)(\\d{0,9})[nN])?([+-]?\\d{1,9})?");

    private final Language language;
    private final JsonNode utils;
    private final Map<String, CompiledRule> constraints = new LinkedHashMap<>();
    private final Set<String> expanding = new HashSet<>();
    private final Map<String, CompiledRule> expanded = new HashMap<>();
    private boolean constraintsCompiled;

    RuleCompiler(Language language, JsonNode constraints, JsonNode utils) {
        this.language = language;
        this.utils = utils;
        constraints.properties().forEach(entry -> this.constraints.put(entry.getKey(), compileRule(entry.getValue())));
        constraintsCompiled = true;
    }

    /** Compiles a rule that also tests the constraint on each metavariable that it binds. */
    CompiledRule compileWithConstraints(JsonNode yaml) {
        CompiledRule rule = compileRule(yaml);
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            Captures matched = rule.match(node, captures);
            Captures bound = matched;
            for (Map.Entry<String, CompiledRule> constraint : constraints.entrySet()) {
                SyntaxNode captured = matched == null ? null : matched.getNode(constraint.getKey());
                if (captured != null && bound != null) {
                    bound = constraint.getValue().match(captured, bound);
                }
            }
            return bound;
        };
        return new CompiledRule(predicate, rule.kinds(), rule.prefilter());
    }

    private CompiledRule compileRule(JsonNode yaml, String... otherKeys) {
        if (!yaml.isObject()) {
            throw new IllegalArgumentException("a rule must be a mapping, such as `pattern: ...`, but was " + yaml);
        }
        for (String key : yaml.propertyNames()) {
            if (!KEYS.contains(key) && !List.of(otherKeys).contains(key)) {
                throw new IllegalArgumentException("`" + key + "` is not supported here in a rule");
            }
        }
        List<CompiledRule> subRules = new ArrayList<>();
        KEYS.stream().filter(yaml::has).forEach(key -> subRules.add(compileEntry(key, yaml.get(key))));
        if (subRules.isEmpty()) {
            throw new IllegalArgumentException("a rule needs one of " + String.join(", ", KEYS));
        }
        return CompiledRule.allOf(subRules);
    }

    private CompiledRule compileEntry(String key, JsonNode value) {
        return switch (key) {
            case "pattern" -> compilePattern(value);
            case "kind" -> compileKind(requireText(key, value));
            case "regex" -> compileRegex(TranslatedRegex.compileRust(requireText(key, value)));
            case "nthChild" -> compileNthChild(value);
            case "range" -> compileRange(value);
            case "all" -> CompiledRule.allOf(compileRules(key, value));
            case "any" -> CompiledRule.anyOf(compileRules(key, value));
            case "not" -> CompiledRule.not(compileRule(value));
            case "matches" -> compileUtilityRule(requireText(key, value));
            case "inside" ->
                compileRelation(compileRule(value, "stopBy", "field"), value).toInsideRule();
            case "has" ->
                compileRelation(compileRule(value, "stopBy", "field"), value).toHasRule();
            default ->
                compileRelation(compileRule(value, "stopBy"), value).toSiblingRule(key.equals("precedes") ? 1 : -1);
        };
    }

    private CompiledRule compilePattern(JsonNode value) {
        String code = requireText("pattern", value.isObject() ? value.path("context") : value);
        String selector = value.has("selector") ? requireText("selector", value.get("selector")) : null;
        Strictness strictness = Strictness.parse(
                value.has("strictness") ? requireText("strictness", value.get("strictness")) : "smart");
        CompiledRule rule = CodePattern.compile(
                PatternNode.parse(language, code, selector), strictness, this::getConstraintPrefilter);
        return selector == null ? rule : CompiledRule.allOf(List.of(compileKind(selector), rule));
    }

    private LiteralPrefilter getConstraintPrefilter(String capture) {
        CompiledRule constraint = constraints.get(capture);
        // A utility rule may also be used within a constraint, whose own captures are not constrained.
        return constraint != null && constraintsCompiled && expanding.isEmpty()
                ? constraint.prefilter()
                : LiteralPrefilter.ACCEPT_ALL;
    }

    private CompiledRule compileKind(String name) {
        return new CompiledRule(
                (_, captures) -> captures,
                CompiledRule.createKindSet(language.getGrammar().getKindId(name)),
                LiteralPrefilter.ACCEPT_ALL);
    }

    private static CompiledRule compileRegex(TranslatedRegex regex) {
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            String text = node.tree.source.getText();
            return captures.stepLimiter
                            .createMatcher(regex.pattern(), text, node.getStart(), node.getEnd())
                            .find()
                    ? captures
                    : null;
        };
        return new CompiledRule(predicate, null, regex.prefilter());
    }

    private CompiledRule compileNthChild(JsonNode value) {
        String position = requireText("nthChild", value.isObject() ? value.path("position") : value);
        Matcher formula = AN_PLUS_B.matcher(position.replace(" ", ""));
        if (position.isBlank() || !formula.matches()) {
            throw new IllegalArgumentException("`" + position + "` is not a position such as 2 or 2n+1");
        }
        String factor = formula.group(2);
        int step = factor == null ? 0 : Integer.parseInt(formula.group(1) + (factor.isEmpty() ? "1" : factor));
        int offset = formula.group(3) == null ? 0 : Integer.parseInt(formula.group(3));
        CompiledRule siblingFilter = value.has("ofRule") ? compileRule(value.get("ofRule")) : RelationalRule.NEIGHBOR;
        int towardsFirst = value.path("reverse").asString("").equals("true") ? 1 : -1;
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            Captures bound = node.parent != null && node.isNamed() ? siblingFilter.match(node, captures) : null;
            if (bound == null) {
                return null;
            }
            int distance = 1 - offset;
            for (SyntaxNode other = node.findSibling(towardsFirst);
                    other != null;
                    other = other.findSibling(towardsFirst)) {
                distance += other.isNamed() && siblingFilter.match(other, captures) != null ? 1 : 0;
            }
            return (step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0) ? bound : null;
        };
        return new CompiledRule(predicate, siblingFilter.kinds(), siblingFilter.prefilter());
    }

    private static CompiledRule compileRange(JsonNode value) {
        int[] expected = Stream.of("/start/line", "/start/column", "/end/line", "/end/column")
                .mapToInt(pointer -> Integer.parseInt(requireText("range" + pointer, value.at(pointer))) + 1)
                .toArray();
        CompiledRule.NodePredicate predicate = (node, captures) -> {
            SourceText source = node.tree.source;
            int[] actual = {
                source.getLine(node.getStart()),
                source.getColumn(node.getStart()),
                source.getLine(node.getEnd()),
                source.getColumn(node.getEnd())
            };
            return Arrays.equals(expected, actual) ? captures : null;
        };
        return new CompiledRule(predicate, null, LiteralPrefilter.ACCEPT_ALL);
    }

    private CompiledRule compileUtilityRule(String name) {
        if (!utils.has(name)) {
            throw new IllegalArgumentException("`matches: " + name + "` is not defined under `utils`");
        }
        if (!expanded.containsKey(name)) {
            if (!expanding.add(name)) {
                throw new IllegalArgumentException("`" + name + "` under `utils` refers to itself");
            }
            expanded.put(name, compileRule(utils.get(name)));
            expanding.remove(name);
        }
        return Objects.requireNonNull(expanded.get(name));
    }

    private RelationalRule compileRelation(CompiledRule target, JsonNode value) {
        JsonNode stopBy = value.path("stopBy");
        CompiledRule stop = stopBy.isObject()
                ? compileRule(stopBy)
                : switch (stopBy.isMissingNode() ? "neighbor" : requireText("stopBy", stopBy)) {
                    case "neighbor" -> RelationalRule.NEIGHBOR;
                    case "end" -> null;
                    default -> throw new IllegalArgumentException("`stopBy` must be neighbor, end or a rule");
                };
        return new RelationalRule(
                target,
                stop,
                value.has("field") ? language.getGrammar().getFieldId(requireText("field", value.get("field"))) : 0);
    }

    private List<CompiledRule> compileRules(String key, JsonNode value) {
        if (!value.isArray()) {
            throw new IllegalArgumentException("`" + key + "` must be a list of rules");
        }
        return value.valueStream().map(this::compileRule).toList();
    }

    private static String requireText(String key, JsonNode value) {
        if (value.isContainer() || value.isMissingNode() || value.isNull()) {
            throw new IllegalArgumentException("`" + key + "` must be text");
        }
        return value.asString();
    }
}
