package dev.hookbeans.java.internal.model;

import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.build.SourceFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a project in a few lines, for the agent and for {@code java status}. */
public final class ProjectFacts {

    private static final int LISTED_MODULES = 20;

    private ProjectFacts() {}

    public static List<String> describeProject(JavaProject project) {
        List<JavaModule> modules = project.modules().stream()
                .filter(module -> !module.sourceSets().isEmpty())
                .toList();
        List<String> lines = new ArrayList<>();
        lines.add("Build: " + project.buildTool().displayName() + " in " + project.root() + ", run as "
                + String.join(" ", project.buildTool().createCommand(project.root())));
        addLine(
                lines,
                "Java release",
                modules.stream()
                        .flatMap(module -> module.sourceSets().stream())
                        .flatMap(sourceSet -> sourceSet.findRelease().stream()));
        addLine(lines, "Spring Boot", project.findSpringBootVersion().stream());
        addLine(
                lines,
                modules.size() > LISTED_MODULES ? "First of " + modules.size() + " modules" : "Modules",
                modules.stream().limit(LISTED_MODULES).map(JavaModule::id));
        addLine(
                lines,
                "Formatter",
                project.modules().stream()
                        .flatMap(module -> Stream.ofNullable(module.formatter()))
                        .map(formatter -> formatter.name()
                                + (formatter.kind() == SourceFormatter.Kind.BUILD_GOAL
                                        ? " (through the build, at the end of each turn)"
                                        : " (after each edit)")));
        return lines;
    }

    private static void addLine(List<String> lines, String label, Stream<String> values) {
        String text = values.distinct().collect(Collectors.joining(", "));
        if (!text.isEmpty()) {
            lines.add(label + ": " + text);
        }
    }
}
