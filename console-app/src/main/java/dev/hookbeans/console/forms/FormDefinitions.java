package dev.hookbeans.console.forms;

import static dev.hookbeans.console.forms.FormField.Type.CODE;
import static dev.hookbeans.console.forms.FormField.Type.LIST;
import static dev.hookbeans.console.forms.FormField.Type.LONG;
import static dev.hookbeans.console.forms.FormField.Type.PAIRS;
import static dev.hookbeans.console.forms.FormField.Type.TEXT;

import dev.hookbeans.component.ComponentKind;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Factory methods for the editor's forms. */
public final class FormDefinitions {

    /** The key of the Markdown body in a component's tree. */
    public static final String BODY = "#body";

    private static final List<String> MODES =
            List.of("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions");

    private FormDefinitions() {}

    public static Form createPermissionsForm() {
        return createStaticForm(
                "Permissions",
                FormSection.of(
                        "Rules",
                        "Deny beats ask, and ask beats allow, whatever the scope.",
                        FormField.of("/permissions/deny", "Deny", LIST).withHelp("Read(./.env)"),
                        FormField.of("/permissions/ask", "Ask", LIST).withHelp("Bash(git push:*)"),
                        FormField.of("/permissions/allow", "Allow", LIST).withHelp("Bash(mvn test:*)")),
                FormSection.of(
                        "Session",
                        "",
                        FormField.ofChoices("/permissions/defaultMode", "Default mode", MODES),
                        FormField.of("/permissions/additionalDirectories", "Additional directories", LIST)
                                .withHelp("../shared")));
    }

    public static Form createEnvironmentForm() {
        return createStaticForm(
                "Environment",
                FormSection.of(
                        "Environment",
                        "Set for every session, and for its hooks.",
                        FormField.of("/env", "Variables", PAIRS)));
    }

    public static Form createManifestForm() {
        return createStaticForm(
                "Manifest",
                FormSection.of(
                        "Plugin",
                        "",
                        FormField.of("/name", "Name", TEXT),
                        FormField.of("/displayName", "Display name", TEXT),
                        FormField.of("/version", "Version", TEXT),
                        FormField.of("/description", "Description", LONG)),
                FormSection.of(
                        "Origin",
                        "",
                        FormField.of("/author/name", "Author", TEXT),
                        FormField.of("/author/email", "Email", TEXT),
                        FormField.of("/license", "Licence", TEXT),
                        FormField.of("/homepage", "Home page", CODE),
                        FormField.of("/repository", "Repository", CODE),
                        FormField.of("/keywords", "Keywords", LIST),
                        FormField.of("/dependencies", "Dependencies", LIST).withHelp("name@marketplace")));
    }

    public static Form createHooksForm() {
        return new HooksForm();
    }

    /** Returns the form for the map of MCP servers at {@code pointer}. */
    public static Form createMcpServersForm(String pointer) {
        return new ServersForm(pointer);
    }

    public static Form createComponentForm(ComponentKind kind) {
        return new ComponentForm(kind);
    }

    private static Form createStaticForm(String title, FormSection... sections) {
        return new Form(title) {
            @Override
            public List<FormSection> createSections(JsonNode tree) {
                return List.of(sections);
            }

            // An author without a name is invalid, while a missing author is not.
            @Override
            void normalizeTree(ObjectNode original, ObjectNode edited) {
                if (!original.path("author").isEmpty() && edited.path("author").isEmpty()) {
                    edited.remove("author");
                }
            }
        };
    }
}
