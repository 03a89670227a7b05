package dev.hookbeans.console.forms;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.FrontmatterField;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The form of a skill, command, agent, output style or rule: its set frontmatter fields, its unset ones, and its body.
 */
final class ComponentForm extends Form {

    private final ComponentKind kind;

    ComponentForm(ComponentKind kind) {
        super("Form");
        this.kind = kind;
    }

    @Override
    public List<FormSection> createSections(JsonNode tree) {
        List<FormField> used = new ArrayList<>();
        List<FormField> unused = new ArrayList<>();
        for (FrontmatterField field : kind.fields()) {
            if (field.type() != FrontmatterField.Type.STRUCTURE) {
                boolean alwaysShown =
                        field.key().matches("name|description") || kind.fields().size() == 1;
                (alwaysShown || tree.has(field.key()) ? used : unused).add(createField(field, tree.path(field.key())));
            }
        }
        List<FormSection> sections = new ArrayList<>();
        sections.add(new FormSection("Frontmatter", kind.label(), used, null, false));
        if (!unused.isEmpty()) {
            sections.add(FormSection.ofCollapsed("More fields", unused));
        }
        sections.add(FormSection.of(
                "Instructions",
                "Markdown",
                FormField.of("/" + FormDefinitions.BODY, "Instructions", FormField.Type.MARKDOWN)));
        return sections;
    }

    private static FormField createField(FrontmatterField field, JsonNode value) {
        String pointer = "/" + field.key();
        if (!field.choices().isEmpty()) {
            return FormField.ofChoices(pointer, field.key(), field.choices());
        }
        return FormField.of(
                pointer,
                field.key(),
                switch (field.type()) {
                    case FLAG -> FormField.Type.FLAG;
                    case NUMBER -> FormField.Type.NUMBER;
                    // A list that is written as a string is edited as a string.
                    case LIST -> value.isString() ? FormField.Type.CODE : FormField.Type.LIST;
                    // YAML reads a text such as [project-name] as a list.
                    default ->
                        value.isArray()
                                ? FormField.Type.LIST
                                : field.key().matches("description|when_to_use|initialPrompt")
                                        ? FormField.Type.LONG
                                        : FormField.Type.TEXT;
                });
    }
}
