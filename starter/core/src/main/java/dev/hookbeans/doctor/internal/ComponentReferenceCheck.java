package dev.hookbeans.doctor.internal;

import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.InvocableComponent;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.instructions.internal.MarkdownNodes;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.Link;

/** Checks the skills, agents and files that components reference, and the length of skill descriptions. */
final class ComponentReferenceCheck {

    private static final int DEFAULT_DESCRIPTION_CHARACTERS = 1536;
    /** A relative path to a file. Excludes URLs, host names and placeholders such as {@code path/to/a.md}. */
    private static final Pattern FILE_LINK = Pattern.compile(
            "(?!/|www\\.|.*path/to/)[\\w./ -]+\\.(md|txt|json|ya?ml|xml|csv|sql|html|pdf|py|sh|[cm]?[jt]sx?|java)");

    private static final Pattern SKILL_FILE =
            Pattern.compile("\\$\\{CLAUDE_SKILL_DIR}/([\\w./-]+\\.(?:md|py|sh|[cm]?[jt]s))\\b");

    private static final Pattern DELEGATES = Pattern.compile("\\b(?:Agent|Task)\\(([\\w, -]++)\\)");

    private final Path root;
    private final FileView files;
    private final int maxDescriptionLength;
    private final Set<String> skillNames;
    private final Set<String> agentNames;
    private final Set<String> pluginNames;
    private final List<Finding> findings = new ArrayList<>();

    private ComponentReferenceCheck(Path root, FileView files, ComponentRegistry available, int maxDescriptionLength) {
        this.root = root;
        this.files = files;
        this.maxDescriptionLength = maxDescriptionLength;
        this.skillNames = collectNames(available, InvocableComponent.class, BuiltInTools.SKILLS);
        this.agentNames = collectNames(available, Subagent.class, BuiltInTools.AGENTS);
        this.pluginNames =
                available.all().stream().map(each -> each.source().plugin()).collect(Collectors.toSet());
    }

    static List<Finding> checkProject(ClaudeProject project) {
        int maxLength =
                project.settings().effective().path("skillListingMaxDescChars").asInt(DEFAULT_DESCRIPTION_CHARACTERS);
        var check = new ComponentReferenceCheck(project.root(), project.files(), project.components(), maxLength);
        project.components().all().stream()
                .filter(each -> !each.source().isInPlugin())
                .forEach(each -> check.check(each, true));
        return check.findings;
    }

    static List<Finding> checkPlugin(Plugin plugin) {
        var check = new ComponentReferenceCheck(
                plugin.root(), plugin.files(), plugin.components(), DEFAULT_DESCRIPTION_CHARACTERS);
        // An unqualified name may belong to a dependency.
        plugin.components()
                .all()
                .forEach(each ->
                        check.check(each, plugin.manifest().dependencies().isEmpty()));
        return check.findings;
    }

    /** Returns the names of the components of {@code kind}, including skipped ones, whose findings report the cause. */
    private static Set<String> collectNames(ComponentRegistry registry, Class<?> kind, List<String> builtInNames) {
        Stream<String> names = registry.all().stream()
                .filter(kind::isInstance)
                .flatMap(each -> Stream.of(
                        each.name(),
                        each.source().name(),
                        each.source().plugin() + ":" + each.source().name(),
                        each.name().substring(each.name().lastIndexOf(':') + 1)));
        return Stream.concat(names, builtInNames.stream()).collect(Collectors.toSet());
    }

    private void check(Component component, boolean allNamesKnown) {
        if (component instanceof Subagent agent && allNamesKnown) {
            checkNames(agent, "skills", agent.skills(), skillNames, "The agent starts without it.");
            checkNames(agent, "tools", listDelegates(agent), agentNames, "The agent cannot delegate to it.");
        } else if (component instanceof InvocableComponent invocable) {
            if (invocable.isForked() && allNamesKnown) {
                checkNames(
                        invocable,
                        "agent",
                        invocable.agent().stream().toList(),
                        agentNames,
                        "Claude Code uses general-purpose instead.");
            }
            checkDescription(invocable);
        }
        if (component instanceof Skill) {
            checkLinks(component);
        }
    }

    /** Returns the agent names in entries of {@code tools} such as {@code Agent(a, b)}. */
    private static List<String> listDelegates(Subagent agent) {
        return DELEGATES
                .matcher(String.join(",", agent.tools().orElse(List.of())))
                .results()
                .flatMap(match -> Stream.of(match.group(1).split(",")))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private void checkNames(
            Component component, String key, List<String> names, Set<String> knownNames, String effect) {
        List<String> unknownNames = names.stream()
                .filter(name -> !knownNames.contains(name))
                .filter(name -> !name.contains(":") || pluginNames.contains(name.substring(0, name.indexOf(':'))))
                .toList();
        if (!unknownNames.isEmpty()) {
            findings.add(DoctorFindingType.COMPONENT_REFERENCE_UNKNOWN.createFinding(
                    ComponentUseCheck.findOrigin(component, "/" + key),
                    "`" + key + "` names `" + Secrets.mask(String.join("`, `", unknownNames))
                            + "`, which does not exist here. " + effect,
                    NameSuggester.findClosestName(unknownNames.getFirst(), knownNames)
                            .map(name -> "Did you mean `" + name + "`?")
                            .orElse("Add it, or remove the name.")));
        }
    }

    private void checkDescription(InvocableComponent component) {
        int length = component.description().map(String::length).orElse(0)
                + component
                        .whenToUse()
                        .map(text -> " - ".length() + text.length())
                        .orElse(0);
        if (length > maxDescriptionLength && component.isModelInvocable()) {
            findings.add(DoctorFindingType.DESCRIPTION_TRUNCATED.createFinding(
                    ComponentUseCheck.findOrigin(component, "/description"),
                    "`description` and `when_to_use` have " + length + " characters, but the model sees only the first "
                            + maxDescriptionLength + ".",
                    "Shorten them, and move the details into the body."));
        }
    }

    private void checkLinks(Component skill) {
        Map<String, Origin> originsByPath = new LinkedHashMap<>();
        MarkdownNodes nodes = new MarkdownNodes(skill.markdown());
        nodes.stream().forEach(node -> {
            if (node instanceof Link link) {
                String path = link.getDestination().replaceFirst("#.*", "").replace("%20", " ");
                if (FILE_LINK.matcher(path).matches()) {
                    originsByPath.putIfAbsent(path, nodes.findOrigin(link, 0));
                }
            }
        });
        // The hook checks cover the frontmatter, where the variable is not replaced.
        String text = skill.markdown().file().text();
        SKILL_FILE
                .matcher(text)
                .region(text.length() - skill.markdown().body().length(), text.length())
                .results()
                .forEach(match -> originsByPath.putIfAbsent(
                        match.group(1), skill.markdown().file().origin(match.start())));
        originsByPath.forEach((path, origin) -> {
            if (isMissing(skill, path)) {
                String quotedPath = "`" + Secrets.mask(path) + "`";
                findings.add(DoctorFindingType.COMPONENT_LINK_BROKEN.createFinding(
                        origin,
                        findMissingDirectory(skill, path)
                                .map(directory -> "The directory `" + Secrets.mask(directory)
                                        + "` does not exist, so the agent cannot read " + quotedPath + ".")
                                .orElse(quotedPath + " does not exist, so the agent cannot read it."),
                        "Add the file, or correct the link."));
            }
        });
    }

    /** Returns the outermost directory of {@code path} that does not exist. */
    private Optional<String> findMissingDirectory(Component skill, String path) {
        return IntStream.range(1, path.length())
                .filter(index -> path.charAt(index) == '/')
                .mapToObj(index -> path.substring(0, index))
                .filter(directory -> isMissing(skill, directory))
                .findFirst();
    }

    private boolean isMissing(Component skill, String path) {
        return !exists(skill.file().resolveSibling(""), path) && !exists(root, path);
    }

    private boolean exists(Path directory, String path) {
        try {
            return files.exists(directory.resolve(path));
        } catch (InvalidPathException _) {
            return false;
        }
    }
}
