package dev.hookbeans.harness.hooks;

import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.harness.internal.GateMode;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.LessonsFile;
import dev.hookbeans.harness.internal.LibrarySourceCheckout;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackManifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Renders the harness's instructions: the full header once per context window, and a status line per later prompt. */
final class PolicyHeader {

    /** The maximum header length. It leaves space for other hooks within the agent's limit of 10,000 characters. */
    private static final int MAX_LENGTH = 8_000;

    /**
     * The message that reports an enabled harness. The Pi extension matches this exact text to show its footer badge.
     */
    static final String ENABLED_MESSAGE = "Hookbeans harness: on.";

    private static final String LESSONS_BY_PATH =
            "\nRead this project's lessons in " + LessonsFile.FILE + " before you start.\n";

    private PolicyHeader() {}

    /**
     * Renders the sections not yet sent in this context window, or an empty string. A pack's section becomes pending
     * when a build file first declares its library, and a source checkout's when its clone completes.
     */
    static String renderPendingHeader(HarnessInvocation invocation) {
        HarnessProject project = invocation.project();
        boolean isFirstHeader = invocation.markSentOnce("header");
        List<Pack> newPacks = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (Pack pack : project.getActivePacks()) {
            if (invocation.markSentOnce("pack:" + pack.name())) {
                newPacks.add(pack);
                installSkills(project);
                appendSection(text, renderSkills(invocation, pack), "");
            }
            Optional<LibrarySourceCheckout> checkout = project.findSourceCheckout(pack);
            checkout.ifPresent(LibrarySourceCheckout::fetchInBackground);
            checkout.flatMap(LibrarySourceCheckout::findDirectory)
                    .filter(directory -> invocation.markSentOnce("reference:" + directory))
                    .ifPresent(directory -> appendSection(text, renderSourceCheckout(pack, directory), ""));
        }
        appendSection(text, isFirstHeader ? renderLessons(invocation) : "", LESSONS_BY_PATH);
        for (Pack pack : newPacks) {
            for (Pack.Guidance guidance : pack.guidance()) {
                String pathHint = pack.isOnDisk() ? "\nRead " + guidance.file() + " before you start.\n" : "";
                appendSection(text, "\n---\n" + guidance.text() + "\n", pathHint);
            }
        }
        return isFirstHeader || !text.isEmpty()
                ? (ENABLED_MESSAGE + " Files that you write are checked for known mistakes.\n" + text).strip()
                : "";
    }

    /** Renders the one-line status that lists the skills read in this context window. */
    static String renderStatusLine(HarnessInvocation invocation) {
        Set<String> readSkills = invocation.getContextState().skills();
        String names = readSkills.stream().sorted().limit(7).collect(Collectors.joining(", "));
        return ENABLED_MESSAGE + " Skills read in this context: " + (readSkills.isEmpty() ? "none" : names)
                + (readSkills.size() > 7 ? " and " + (readSkills.size() - 7) + " more." : ".");
    }

    /**
     * Installs the skills of the active packs. Ignores a failure: the header omits missing skills, and the session
     * start hook reports the cause to the user.
     */
    private static boolean installSkills(HarnessProject project) {
        try {
            return project.refreshSkills();
        } catch (DocumentException _) {
            return false;
        }
    }

    /** Appends a section, or its shorter fallback if the section would exceed the length limit. */
    private static void appendSection(StringBuilder text, String section, String fallback) {
        String selected =
                section.isEmpty() || text.length() + section.length() <= MAX_LENGTH - 1_000 ? section : fallback;
        text.append(text.length() + selected.length() <= MAX_LENGTH ? selected : "");
    }

    private static String renderSkills(HarnessInvocation invocation, Pack pack) {
        List<String> names = pack.skills().keySet().stream()
                .filter(skill -> invocation.project().findSkillFile(skill).isPresent())
                .toList();
        if (names.isEmpty()) {
            return "";
        }
        PackManifest.SkillRequirement gate = pack.manifest().gate();
        Set<String> readSkills = invocation.getContextState().skills();
        String progress =
                gate == null || gate.count() == 0 || invocation.project().getGateMode() == GateMode.OFF
                        ? "Read those that are relevant to a change before you make it; "
                                + names.stream().filter(readSkills::contains).count() + " read so far."
                        : "Read " + gate.count() + " that are relevant to a change before you make it; "
                                + SkillGate.streamCountedSkills(pack, gate)
                                        .filter(readSkills::contains)
                                        .count() + " read so far.";
        return "\nThe " + pack.name() + " skills, each at .claude/skills/NAME/SKILL.md: " + String.join(", ", names)
                + ". " + progress + "\n";
    }

    private static String renderSourceCheckout(Pack pack, Path directory) {
        PackManifest.SourceRepository source =
                Objects.requireNonNull(pack.manifest().reference());
        List<String> paths = source.paths().stream()
                .filter(path -> Files.exists(directory.resolve(path)))
                .toList();
        return "\nWhen unsure of an API, read the " + pack.name() + " source (" + directory.getFileName() + ") at "
                + directory + (paths.isEmpty() ? "" : ", starting with " + String.join(", ", paths)) + ".\n";
    }

    private static String renderLessons(HarnessInvocation invocation) {
        LessonsFile lessons = invocation.project().getLessonsFile();
        String text = lessons.readText();
        if (text.isEmpty()) {
            return "";
        }
        if (invocation.hasAgentCapability(Capability.IMPORTS_IN_CLAUDE_MD) && lessons.isImported()) {
            return "\nThis project's lessons are in " + LessonsFile.FILE + ", which CLAUDE.md imports.\n";
        }
        return text.length() > LessonsFile.MAX_INLINE_LENGTH
                ? LESSONS_BY_PATH
                : "\nThis project's lessons, from " + LessonsFile.FILE + ":\n" + text + "\n";
    }
}
