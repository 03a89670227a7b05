package dev.hookbeans.console.editor;

import dev.hookbeans.console.forms.Form;
import dev.hookbeans.console.forms.FormDefinitions;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlEdit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Converts between a file and its editor content: masks secrets for display, and restores secrets and line endings in
 * the posted content. {@code base} is the file as it was when the page was rendered.
 */
record EditBuffer(TextFile base, boolean reveal) {

    String getDisplayText() {
        return reveal ? base.text() : new SecretMasks(base).getMaskedText();
    }

    /** Returns the file's tree for display. Throws a {@link DocumentException} if the file does not parse. */
    ObjectNode getDisplayTree() {
        return reveal ? parseTree() : parse(createMasks(parseTree()).getMaskedText());
    }

    String toFileText(String postedText) {
        String edited = TextMerger.restoreLineEndings(getDisplayText(), postedText, base.lineEnd());
        return reveal ? SecretMasks.requireNoMask(edited, base.text()) : new SecretMasks(base).restoreSecrets(edited);
    }

    String toFileText(Form form, Map<String, List<String>> posted) {
        ObjectNode before = parseTree();
        String edited = form.applyValues(getDisplayTree(), posted).toString();
        ObjectNode after = parse(
                reveal
                        ? SecretMasks.requireNoMask(edited, before.toString())
                        : createMasks(before).restoreSecrets(edited));
        return isMarkdown() ? patchMarkdown(before, after) : patchJson(before, after);
    }

    boolean isMarkdown() {
        return base.path().toString().endsWith(".md");
    }

    private SecretMasks createMasks(ObjectNode tree) {
        return new SecretMasks(TextFile.of(base.path(), tree.toString()));
    }

    private ObjectNode parseTree() {
        Markdown markdown = Markdown.parse(base);
        JsonNode root = isMarkdown()
                ? markdown.frontmatter().root()
                : JsonDocument.parse(base).root();
        if (!root.isObject()) {
            throw new DocumentException.Decode(Origin.of(base.path()), "The file's root value must be an object.");
        }
        // Parsed from text, like the edited tree, so that equal numbers are equal nodes.
        ObjectNode tree = parse(root.toString());
        return isMarkdown() ? tree.put(FormDefinitions.BODY, markdown.body()) : tree;
    }

    private String patchJson(ObjectNode before, ObjectNode after) {
        JsonEdit edit = JsonDocument.parse(base).edit();
        edit.patch(before, after);
        return edit.plan().text(base.path()).orElse(base.text());
    }

    private String patchMarkdown(ObjectNode before, ObjectNode after) {
        String oldBody = before.path(FormDefinitions.BODY).asString();
        String newBody = TextMerger.restoreLineEndings(
                oldBody, after.path(FormDefinitions.BODY).asString(""), base.lineEnd());
        YamlEdit edit = Markdown.parse(base).frontmatter().edit();
        edit.patch(before.without(FormDefinitions.BODY), after.without(FormDefinitions.BODY));
        return newBody.equals(oldBody)
                ? edit.text()
                : Markdown.parse(TextFile.of(base.path(), edit.text())).withBody(newBody);
    }

    private static ObjectNode parse(String json) {
        return (ObjectNode) JsonMapper.shared().readTree(json);
    }
}
