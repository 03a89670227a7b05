package dev.hookbeans.console.context;

import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.InvocableComponent;
import dev.hookbeans.component.OutputStyle;
import dev.hookbeans.instructions.InstructionFile;
import dev.hookbeans.instructions.InstructionImport;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instruction files and components that a session in one project loads, with their estimated sizes. */
record SessionContext(List<Item> instructions, List<Item> components, int pluginCount) {

    private static final int CHARACTERS_PER_TOKEN = 4;

    /** A category of context items, with the name of its chart colour. */
    enum Category {
        INSTRUCTIONS("Instructions", "info"),
        RULES("Rules", "rewrite"),
        SKILLS("Skills and commands", "ok"),
        AGENTS("Agents", "warning"),
        OUTPUT_STYLE("Output style", "neutral");

        private final String label;
        private final String tone;

        Category(String label, String tone) {
            this.label = label;
            this.tone = tone;
        }
    }

    /**
     * One file.
     *
     * @param depth the number of imports that lead to it
     * @param trigger when it loads, or why it does not
     * @param startupTokens the tokens that it adds to every session
     * @param totalTokens the tokens that it adds when it is used
     */
    record Item(
            Category category,
            String kind,
            String name,
            Path file,
            String scope,
            int depth,
            boolean loaded,
            String trigger,
            long startupTokens,
            long totalTokens,
            @Nullable Path shadowedBy) {}

    /** A category's part of the startup context. {@code start} and {@code width} are percentages. */
    record Share(String label, String tone, long tokens, double start, double width) {}

    static SessionContext of(ClaudeProject project) {
        List<Item> instructions = new ArrayList<>();
        Stream.concat(project.instructions().files().stream(), project.instructions().findNestedFiles().stream())
                .forEach(file -> addInstructionTree(
                        file,
                        file.kind() == InstructionFile.Kind.RULE ? Category.RULES : Category.INSTRUCTIONS,
                        0,
                        instructions));
        // One snapshot: components of different loads are not equal, and would seem to shadow themselves.
        ComponentRegistry registry = project.components();
        String selectedStyle = registry.active(OutputStyle.class).stream()
                .filter(OutputStyle::isForcedForPlugin)
                .map(Component::name)
                .findFirst()
                .or(() -> project.settings()
                        .get("/outputStyle")
                        .flatMap(setting -> setting.value().stringValueOpt()))
                .orElse("");
        List<Item> components = registry.all().stream()
                .filter(component -> component.kind() != ComponentKind.RULE)
                .map(component -> createComponentItem(component, registry, project, selectedStyle))
                .toList();
        return new SessionContext(instructions, components, project.plugins().size());
    }

    public long getStartupTokens() {
        return streamItems().mapToLong(Item::startupTokens).sum();
    }

    public List<Share> listShares() {
        List<Share> shares = new ArrayList<>();
        long total = getStartupTokens();
        double start = 0;
        for (Category category : Category.values()) {
            long tokens = streamItems()
                    .filter(item -> item.category() == category)
                    .mapToLong(Item::startupTokens)
                    .sum();
            if (tokens > 0) {
                shares.add(new Share(category.label, category.tone, tokens, start, 100.0 * tokens / total));
                start += shares.getLast().width();
            }
        }
        return shares;
    }

    private Stream<Item> streamItems() {
        return Stream.concat(instructions.stream(), components.stream());
    }

    private static void addInstructionTree(InstructionFile file, Category category, int depth, List<Item> items) {
        long tokens = estimateTokens(file.characterCount());
        String scope = file.scope().label();
        String trigger = switch (file.trigger()) {
            case SESSION_START -> "At session start";
            case MATCHING_FILE -> "With " + String.join(", ", file.paths());
            case FILE_IN_DIRECTORY -> "With a file in its directory";
        };
        String kind = switch (file.kind()) {
            case CLAUDE_MD, AGENTS_MD -> "instructions";
            case RULE, SETTING, MEMORY, IMPORT -> formatEnum(file.kind());
        };
        items.add(new Item(
                category,
                kind,
                "",
                file.path(),
                scope,
                depth,
                true,
                trigger,
                file.trigger() == InstructionFile.Trigger.SESSION_START ? tokens : 0,
                tokens,
                null));
        for (InstructionImport reference : file.imports()) {
            reference
                    .file()
                    .ifPresentOrElse(
                            imported -> addInstructionTree(imported, category, depth + 1, items),
                            () -> items.add(new Item(
                                    category,
                                    "import",
                                    "",
                                    reference.path(),
                                    scope,
                                    depth + 1,
                                    false,
                                    "Skipped: " + formatEnum(reference.status()),
                                    0,
                                    0,
                                    null)));
        }
    }

    private static Item createComponentItem(
            Component component, ComponentRegistry registry, ClaudeProject project, String selectedStyle) {
        record Usage(String trigger, int startupCharacters) {}
        Optional<Component> shadowing = registry.findShadowingComponent(component);
        int listingLength =
                component.name().length() + component.description().orElse("").length();
        Usage usage = switch (component) {
            case Component _ when !component.isLoaded() -> new Usage("Skipped: invalid", 0);
            case Component _ when shadowing.isPresent() -> new Usage("Shadowed by", 0);
            case InvocableComponent invocable when !invocable.isModelInvocable() -> new Usage("When you invoke it", 0);
            case InvocableComponent invocable
            when !invocable.paths().isEmpty() -> new Usage("Listed with " + String.join(", ", invocable.paths()), 0);
            case InvocableComponent invocable ->
                new Usage(
                        "Listed at start, read when invoked",
                        listingLength + invocable.whenToUse().orElse("").length());
            case OutputStyle style
            when style.name().equals(selectedStyle) ->
                new Usage("At session start", style.body().length());
            case OutputStyle _ -> new Usage("When selected", 0);
            default -> new Usage("Listed at start, runs in its own context", listingLength);
        };
        Category category = switch (component.kind()) {
            case SKILL, COMMAND -> Category.SKILLS;
            case AGENT -> Category.AGENTS;
            case OUTPUT_STYLE -> Category.OUTPUT_STYLE;
            case RULE -> Category.RULES;
        };
        return new Item(
                category,
                component.kind().label(),
                component.name(),
                component.file(),
                getScope(component, project),
                0,
                component.isLoaded() && shadowing.isEmpty(),
                usage.trigger(),
                estimateTokens(usage.startupCharacters()),
                estimateTokens(component.body().length()),
                shadowing.map(Component::file).orElse(null));
    }

    private static String getScope(Component component, ClaudeProject project) {
        if (component.source().isInPlugin()) {
            return "plugin";
        }
        if (component.file().startsWith(project.environment().managedDir())) {
            return "managed";
        }
        return component.file().startsWith(project.environment().claudeConfigDir()) ? "user" : "project";
    }

    private static long estimateTokens(int characterCount) {
        return Math.ceilDiv(characterCount, CHARACTERS_PER_TOKEN);
    }

    private static String formatEnum(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
