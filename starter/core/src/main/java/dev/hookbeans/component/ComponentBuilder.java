package dev.hookbeans.component;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.TextFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Defines a component in Java, as in {@code Skill.named("review").description("…").body("…")}.
 *
 * @param <D> the concrete builder type, for method chaining
 */
public abstract class ComponentBuilder<D extends ComponentBuilder<D>> {

    private static final Pattern NAME_SEGMENT = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]*(?<![. ])");

    private final ComponentKind kind;
    private final String name;
    private final Map<String, Object> fields = new LinkedHashMap<>();
    private String body = "";

    ComponentBuilder(ComponentKind kind, String name) {
        boolean allowsSubdirectories = kind == ComponentKind.COMMAND || kind == ComponentKind.RULE;
        if (!Stream.of(allowsSubdirectories ? name.split("/", -1) : new String[] {name})
                .allMatch(NAME_SEGMENT.asMatchPredicate())) {
            throw new IllegalArgumentException("\"" + name + "\" is not a valid name for a " + kind.label()
                    + ". Use letters, digits and hyphens, as in code-review.");
        }
        this.kind = kind;
        this.name = name;
    }

    abstract D self();

    public D description(String description) {
        return field("description", description);
    }

    /** Sets any frontmatter field. {@code value} is a string, number, boolean, list or map. */
    public D field(String key, Object value) {
        fields.put(key, value);
        return self();
    }

    public D body(String markdown) {
        this.body = markdown;
        return self();
    }

    public ComponentKind kind() {
        return kind;
    }

    /** The default path, relative to a plugin's root or a {@code .claude} directory. */
    public String path() {
        return kind.defaultPath(name);
    }

    /** Renders the file's content: frontmatter and body. */
    public String text() {
        return Markdown.render(fields, body);
    }

    /**
     * Plans to create the file under a plugin's root or a {@code .claude} directory.
     *
     * @throws DocumentException.Write if the file already exists with different content
     */
    public EditPlan create(Path directory) {
        TextFile file = TextFile.read(directory.resolve(path()));
        if (file.exists() && !file.text().equals(text())) {
            throw new DocumentException.Write(file.path(), "This file exists already. Choose another name.");
        }
        return file.replace(text());
    }
}
