package dev.hookbeans.component;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.settings.internal.HookSettings;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The result of parsing one component file.
 *
 * @param frontmatter null if it is invalid, or if the component is inline in a manifest
 * @param failure the read or parse error, if any
 */
record ComponentParseResult(
        ComponentFile source,
        Markdown markdown,
        @Nullable YamlDocument frontmatter,
        JsonNode fields,
        @Nullable DocumentException failure) {

    static ComponentParseResult of(ComponentFile source, FileView files) {
        try {
            TextFile file = files.read(source.path());
            if (!file.exists()) {
                throw new DocumentException.Read(source.path(), "This is a link to a file that does not exist.");
            }
            return of(source, file);
        } catch (DocumentException e) {
            return ofFailure(source, Markdown.parse(TextFile.of(source.path(), "")), e);
        }
    }

    static ComponentParseResult ofDeclared(ComponentFile source, FileView files, JsonNode declared) {
        ComponentParseResult fileResult = of(source, files);
        ObjectNode fields = (ObjectNode) fileResult.fields.deepCopy();
        declared.forEachEntry(fields::set);
        boolean inline = !source.path().toString().endsWith(".md");
        return new ComponentParseResult(
                source,
                fileResult.markdown,
                inline ? null : fileResult.frontmatter,
                fields,
                inline ? null : fileResult.failure);
    }

    private static ComponentParseResult of(ComponentFile source, TextFile file) {
        Markdown markdown = Markdown.parse(file);
        try {
            YamlDocument frontmatter = markdown.frontmatter();
            return new ComponentParseResult(source, markdown, frontmatter, frontmatter.root(), null);
        } catch (DocumentException e) {
            return ofFailure(source, markdown, e);
        }
    }

    private static ComponentParseResult ofFailure(ComponentFile source, Markdown markdown, DocumentException failure) {
        return new ComponentParseResult(source, markdown, null, JsonNodeFactory.instance.objectNode(), failure);
    }

    boolean isLoaded() {
        if (failure instanceof DocumentException.Read) {
            return false;
        }
        return source.kind() != ComponentKind.AGENT || source.isInPlugin() || (hasAgentIdentity() && !hasFatalHooks());
    }

    boolean hasAgentIdentity() {
        String name = fields.path("name").stringValue("");
        return !name.isBlank()
                && !name.contains(":")
                && !fields.path("description").stringValue("").isBlank();
    }

    private boolean hasFatalHooks() {
        JsonNode hooks = fields.path("hooks");
        return hooks.isObject()
                ? HookSettings.readFrontmatter(source.path(), hooks, "").isFatal()
                : !hooks.isEmpty() || !hooks.asString("").isEmpty();
    }
}
