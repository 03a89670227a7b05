package dev.hookbeans.harness.internal.syntax;

import dev.hookbeans.harness.internal.text.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** An ast-grep rule with its constraints. It is compiled for each language on first use. */
public final class SyntaxRule {

    private final List<JsonNode> alternatives;
    private final JsonNode constraints;
    private final JsonNode utils;
    private final Map<Language, Compilation> compiled = new ConcurrentHashMap<>();

    /** The rule compiled for one language, with the errors of the alternatives that did not compile. */
    private record Compilation(CompiledRule rule, List<String> errors) {}

    /** Creates a rule that matches a node if one of {@code alternatives} matches and {@code constraints} are met. */
    public SyntaxRule(List<JsonNode> alternatives, JsonNode constraints, JsonNode utils) {
        this.alternatives = List.copyOf(alternatives);
        this.constraints = constraints;
        this.utils = utils;
    }

    /** Returns an error for each alternative that does not compile for {@code language}. The others still match. */
    public List<String> getCompileErrors(Language language) {
        return getCompilation(language).errors();
    }

    /** Returns the rule as a document for {@code ast-grep scan}. */
    public ObjectNode toAstGrepDocument(String id, Language language) {
        ObjectNode document = JsonNodeFactory.instance.objectNode().put("id", id);
        document.put("language", language.name().toLowerCase(Locale.ROOT));
        document.putObject("rule").putArray("any").addAll(alternatives);
        Map.of("constraints", constraints, "utils", utils).forEach((key, value) -> {
            if (value.isObject()) {
                document.set(key, value);
            }
        });
        return document;
    }

    /** Returns false if the prefilter excludes {@code source}, which then need not be parsed. */
    public boolean mayMatch(Language language, SourceText source) {
        return getCompiledRule(language).prefilter().isSatisfiedBy(source);
    }

    CompiledRule getCompiledRule(Language language) {
        return getCompilation(language).rule();
    }

    private Compilation getCompilation(Language language) {
        return compiled.computeIfAbsent(language, this::compile);
    }

    private Compilation compile(Language language) {
        List<CompiledRule> rules = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (JsonNode alternative : alternatives) {
            try {
                rules.add(new RuleCompiler(language, constraints, utils).compileWithConstraints(alternative));
            } catch (IllegalArgumentException e) {
                errors.add(String.valueOf(e.getMessage()));
            }
        }
        return new Compilation(CompiledRule.anyOf(rules), errors);
    }
}
