package dev.hookbeans.component;

import static dev.hookbeans.component.internal.ComponentFindingType.*;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Validates the structure of one component file. {@link FrontmatterFieldCheck} validates the individual fields. */
final class ComponentCheck {

    private static final Pattern UNRECOGNIZED_FRONTMATTER = Pattern.compile("(\\s*)---[ \\t]*\\r?\\n[\\w-]+:");

    /** Frontmatter with a known key, after only a heading, a comment or one stray word such as a code fence. */
    private static final Pattern LATE_FRONTMATTER = Pattern.compile(
            "(\\s*+(?:#[^\\n]*+|<!--[^>]*+>|[^\\s-]{1,20}+)\\s*+)---[ \\t]*+\\r?\\n(?:name|description|paths|allowed-tools):");

    private final Component component;
    private final ComponentParseResult parseResult;
    private final Markdown markdown;
    private final List<Finding> findings = new ArrayList<>();

    ComponentCheck(Component component, ComponentParseResult parseResult) {
        this.component = component;
        this.parseResult = parseResult;
        this.markdown = parseResult.markdown();
    }

    List<Finding> check() {
        DocumentException failure = parseResult.failure();
        YamlDocument frontmatter = parseResult.frontmatter();
        if (failure instanceof DocumentException.Read) {
            return List.of(
                    COMPONENT_UNREADABLE.createFinding(failure.origin(), failure.reason(), "Fix or remove the file."));
        }
        if (failure != null) {
            return List.of(createParseErrorFinding(failure));
        }
        if (frontmatter == null) {
            return List.of();
        }
        checkDelimiters();
        checkNameAndDescription(frontmatter);
        if (frontmatter.isRepaired()) {
            findings.add(FRONTMATTER_REPAIRED.createFinding(
                    Origin.of(component.file()),
                    "The frontmatter is not valid YAML. Claude Code repairs it, but other tools reject it.",
                    "Put quotes around values that contain a colon, a bracket or another special character."));
        }
        findings.addAll(new FrontmatterFieldCheck(component, frontmatter).check());
        return List.copyOf(findings);
    }

    private Finding createParseErrorFinding(DocumentException failure) {
        Finding finding = FRONTMATTER_BROKEN.createFinding(
                failure.origin(),
                failure.reason() + " " + describeMissingFields(),
                "Put the value in quotes, or write it as an indented block after `|`.");
        return finding.withFix(() -> FrontmatterFixer.planFix(markdown, component.kind()));
    }

    private String describeMissingFields() {
        return switch (component.kind()) {
            case AGENT ->
                component.isInPlugin()
                        ? "Every field is ignored: the agent loads with a default description and every tool."
                        : "Claude Code skips this agent.";
            case RULE -> "Every field is ignored, so the rule is always loaded.";
            default -> "Every field is ignored, and the first line of the body is used as the description.";
        };
    }

    private void checkDelimiters() {
        markdown.findPrematureEnd()
                .ifPresent(origin -> findings.add(FRONTMATTER_CUT.createFinding(
                        origin,
                        "These three dashes end the frontmatter, so the rest of it is read as text.",
                        "Use other punctuation.")));
        TextFile file = markdown.file();
        Matcher matcher = UNRECOGNIZED_FRONTMATTER.matcher(file.text());
        Matcher late = LATE_FRONTMATTER.matcher(file.text());
        if (!markdown.hasFrontmatter() && late.lookingAt()) {
            findings.add(FRONTMATTER_MISPLACED.createFinding(
                    file.origin(late.end(1)),
                    "The frontmatter does not start the file. " + describeMissingFields(),
                    "Remove the text before `---`, or move it below the frontmatter."));
            return;
        }
        if (markdown.hasFrontmatter() || !matcher.lookingAt()) {
            return;
        }
        Origin origin = file.origin(matcher.end(1));
        if (matcher.end(1) == 0) {
            findings.add(FRONTMATTER_MISPLACED.createFinding(
                    origin,
                    "The frontmatter is never closed. " + describeMissingFields(),
                    "End it with a line of ---."));
        } else {
            findings.add(FRONTMATTER_MISPLACED
                    .createFinding(
                            origin,
                            "The frontmatter does not start the file. " + describeMissingFields(),
                            "Remove the space before it.")
                    .withFix(() -> file.replace(file.text().stripLeading())));
        }
    }

    private void checkNameAndDescription(YamlDocument frontmatter) {
        ComponentKind kind = component.kind();
        boolean described = component.description().isPresent()
                || component.fields().path("description").isContainer();
        if (!component.isLoaded() && parseResult.hasAgentIdentity()) {
            // Doctor's hook checks report the malformed entry of an object.
            if (!component.fields().path("hooks").isObject()) {
                findings.add(AGENT_SKIPPED.createFinding(
                        frontmatter.origin("/hooks"),
                        "Claude Code skips this agent, because `hooks` is not a map of events.",
                        "Write each event as a key under `hooks`."));
            }
        } else if (!component.isLoaded() && !markdown.hasFrontmatter() && !findings.isEmpty()) {
            // The misplaced frontmatter is the cause, not the fields that appear to be missing.
            findings.replaceAll(cause -> new Finding(
                    AGENT_SKIPPED.code(),
                    Severity.ERROR,
                    cause.origin(),
                    cause.message(),
                    cause.action(),
                    cause.fix()));
        } else if (!component.isLoaded()) {
            if (markdown.hasFrontmatter() || !component.source().name().matches("(?i)(.*:)?(readme|claude)")) {
                findings.add(createSkippedAgentFinding(frontmatter));
            }
        } else if (!described && findings.isEmpty() && needsDescription(kind)) {
            findings.add(DESCRIPTION_MISSING.createFinding(
                    frontmatter.origin("/description"),
                    "This " + kind.label() + " has no " + (markdown.hasFrontmatter() ? "description" : "frontmatter")
                            + ", so the model must guess what it is for.",
                    "Add `description:` between two lines of --- at the top."));
        }
    }

    private boolean needsDescription(ComponentKind kind) {
        return kind == ComponentKind.SKILL || (component.isInPlugin() && kind != ComponentKind.OUTPUT_STYLE);
    }

    private Finding createSkippedAgentFinding(YamlDocument frontmatter) {
        String name = frontmatter.at("/name").stringValue("");
        if (name.contains(":")) {
            return AGENT_SKIPPED.createFinding(
                    frontmatter.origin("/name"),
                    "Claude Code skips this agent, because its name has a colon.",
                    "Use letters, digits and hyphens.");
        }
        String key = name.isBlank() ? "name" : "description";
        Finding finding = AGENT_SKIPPED.createFinding(
                frontmatter.origin("/" + key),
                "Claude Code skips this agent, because it has no " + key + ".",
                "Add `" + key + ":` to its frontmatter.");
        String stem =
                component.source().name().substring(component.source().name().lastIndexOf(':') + 1);
        return name.isBlank()
                        && component.description().isPresent()
                        && !component.fields().hasNonNull("name")
                ? finding.withFix(() -> frontmatter.edit().set("/name", stem).plan())
                : finding;
    }
}
