package dev.hookbeans.console.cli;

import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens the project of a command, and prints its locations and findings. */
record ProjectOutputSupport(SharedOptions shared, ClaudeProject project) {

    static ProjectOutputSupport openProject(SharedOptions shared, Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new IllegalArgumentException(directory + " is not a directory.");
        }
        return new ProjectOutputSupport(
                shared, ClaudeProject.of(directory, shared.getEnvironment(), shared.getOverlay()));
    }

    static int getExitCode(List<Finding> findings) {
        boolean errors = findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR);
        return errors ? HookbeansCommand.ERRORS_FOUND : HookbeansCommand.OK;
    }

    static String formatLabel(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static ObjectNode putOrigin(ObjectNode json, String scope, Origin origin) {
        return json.put("scope", scope).put("file", origin.file().toString()).put("line", origin.line());
    }

    static void putFindings(ArrayNode json, List<Finding> findings) {
        findings.forEach(finding -> json.add(Examination.toJson(finding)));
    }

    /** Prints one line, with control characters neutralized because the text may come from a repository. */
    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    void print(String format, Object... arguments) {
        shared.getOut()
                .println(TextReport.stripControlCharacters(format.formatted(arguments))
                        .stripTrailing());
    }

    void print(List<Finding> findings) {
        print("");
        TextReport.print(findings, project.root(), shared.getOut());
    }

    String formatLocation(Origin origin) {
        return formatLocation(origin.file()) + ":" + origin.line();
    }

    /** Formats {@code file} relative to the project root or the home directory, if it is under either. */
    String formatLocation(Path file) {
        Path home = project.environment().home();
        if (file.startsWith(project.root())) {
            return project.root().relativize(file).toString();
        }
        return file.startsWith(home)
                ? Path.of("~").resolve(home.relativize(file)).toString()
                : file.toString();
    }
}
