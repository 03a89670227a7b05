package dev.hookbeans.document.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.JsonSchemaNode.Kind;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Collects the findings in one JSON file and plans their fixes. */
public final class FindingCollector {

    private final JsonDocument document;
    private final List<Finding> findings = new ArrayList<>();
    private int fixCount;

    public FindingCollector(JsonDocument document) {
        this.document = document;
    }

    /**
     * Creates the finding for an unreadable or unparsable file, with a fix if comments or trailing commas are the
     * cause.
     */
    public static Finding createUnusableFileFinding(
            FindingType type, DocumentException cause, TextFile file, String consequence) {
        String action = cause instanceof DocumentException.Parse
                ? "Correct the JSON."
                : "Make the file readable, or remove it.";
        Finding finding = type.createFinding(cause.origin(), cause.reason() + " " + consequence, action);
        return JsonDocument.repair(file).map(finding::withFix).orElse(finding);
    }

    /** Formats {@code pointer} in dotted notation: {@code hooks.Stop[0].matcher}. */
    public static String formatPointer(String pointer) {
        String dotted = pointer.replaceAll("/(\\d+)(?=/|$)", "[$1]").replace('/', '.');
        return pointer.isEmpty()
                ? "The file"
                : "`" + dotted.replaceFirst("^\\.", "").replace("~1", "/").replace("~0", "~") + "`";
    }

    /** Returns the findings sorted by line. */
    public List<Finding> getFindings() {
        return findings.stream()
                .sorted(Comparator.comparingInt(finding -> finding.origin().line()))
                .toList();
    }

    public void add(FindingType type, String pointer, String message, String action) {
        findings.add(type.createFinding(document.origin(pointer), message, action));
    }

    public void add(FindingType type, String pointer, String message, String action, UnaryOperator<JsonEdit> fix) {
        Finding finding = type.createFinding(document.origin(pointer), message, action);
        EditPlan plan = fixCount < Limits.FIXES ? planFix(fix) : EditPlan.none();
        findings.add(finding.withFix(plan));
        fixCount += plan.isEmpty() ? 0 : 1;
    }

    /**
     * Reports a schema violation with the expected and actual types, but never the value, followed by {@code
     * consequence}.
     */
    public void add(FindingType type, Violation violation, String consequence) {
        String pointer = violation.pointer();
        String expected = violation.expected();
        JsonNode correction = violation.correction().orElse(null);
        if (violation.kind() == Kind.MISSING) {
            add(type, pointer, formatPointer(pointer) + " is missing. " + consequence, "Add it as " + expected + ".");
        } else if (violation.kind() == Kind.WRONG) {
            JsonNode value = document.at(pointer);
            String message =
                    formatPointer(pointer) + " must be " + expected + ", but is " + describe(value, expected) + ". ";
            if (correction == null) {
                add(type, pointer, message + consequence, "Correct the value, or remove it.");
            } else {
                String action =
                        correction.isArray() ? "Put it in [ ]." : "Write " + Secrets.mask(pointer, correction) + ".";
                action = value.isNumber() ? "Put it in quotes." : action;
                add(type, pointer, message + consequence, action, edit -> edit.set(pointer, correction));
            }
        } else {
            String message = formatPointer(pointer) + " is not a known key. " + consequence;
            if (correction != null) {
                add(type, pointer, message, "Rename it to `" + expected + "`.", e -> e.rename(pointer, expected));
            } else {
                String hint = expected.isEmpty() ? "" : "Did you mean `" + expected + "`? ";
                add(type, pointer, message, hint + "Correct or remove it, unless it is meant for a newer client.");
            }
        }
    }

    /** Reports each member under a pointer that a later duplicate key overrides. */
    public void addDuplicates(FindingType type, String parentPointer) {
        for (JsonDocument.DuplicateKey duplicate : document.duplicates()) {
            if (duplicate.pointer().startsWith(parentPointer + "/")) {
                int line = document.origin(duplicate.pointer()).line();
                findings.add(type.createFinding(
                        duplicate.hidden(),
                        formatPointer(duplicate.pointer()) + " appears again on line " + line
                                + ", so this one is ignored.",
                        "Merge the two into one."));
            }
        }
    }

    private EditPlan planFix(UnaryOperator<JsonEdit> fix) {
        try {
            return fix.apply(document.edit()).plan();
        } catch (DocumentException _) {
            return EditPlan.none();
        }
    }

    private static String describe(JsonNode value, String expected) {
        return switch (value.getNodeType()) {
            case STRING -> expected.matches("\".*|text.*|a whole URL.*") ? "some other text" : "text";
            case NUMBER -> expected.contains("number") ? "out of that range" : "a number";
            case ARRAY -> "a list";
            case OBJECT -> expected.startsWith("an object") ? "not" : "an object";
            default -> value.toString();
        };
    }
}
