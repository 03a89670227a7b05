package dev.hookbeans.harness.hooks;

import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.harness.internal.GateMode;
import dev.hookbeans.harness.internal.UsageCounter;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackManifest;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.text.SourceText;
import dev.hookbeans.harness.internal.text.StepLimiter;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks that the skills which a file write requires have been read. Only installed skills are required. */
final class SkillGate {

    /** The number of denials for one file, with no skill read in between, after which the gate only advises. */
    private static final int MAX_DENIALS_PER_FILE = 3;

    private static final Pattern SKILL_PATH = Pattern.compile("(?:^|[/\\\\\\s'\"])skills[/\\\\]([\\w.-]+)[/\\\\]");
    private static final Pattern READING_COMMAND =
            Pattern.compile("\\b(cat|sed|head|tail|nl|less|bat|type|Get-Content)\\s");

    private final HarnessInvocation invocation;
    private final Path file;
    private final Set<String> unread = new TreeSet<>();
    private final List<String> instructions = new ArrayList<>();
    private boolean satisfiable = true;

    SkillGate(HarnessInvocation invocation, Path file, String text) {
        this.invocation = invocation;
        this.file = file;
        if (invocation.project().getGateMode() == GateMode.OFF || !PatternScanner.isScannable(text)) {
            return;
        }
        SourceText source = new SourceText("", text);
        for (Pack pack : invocation.project().getPacks()) {
            PackManifest.SkillRequirement gate = pack.manifest().gate();
            if (gate != null
                    && (gate.glob() == null || gate.glob().matches(invocation.toRelativePath(file)))
                    && (gate.trigger() == null || matchesTrigger(gate.trigger(), source))) {
                evaluateRequirement(pack, gate, source);
            }
        }
    }

    /** Records an instruction for each requirement of {@code pack} that the skills read so far do not meet. */
    private void evaluateRequirement(Pack pack, PackManifest.SkillRequirement gate, SourceText source) {
        List<String> triggeredSkills = gate.skills().entrySet().stream()
                .filter(skill -> matchesTrigger(skill.getValue(), source))
                .map(Map.Entry::getKey)
                .toList();
        if (triggeredSkills.isEmpty() && gate.count() == 0) {
            return;
        }
        Set<String> readSkills = invocation.getContextState().skills();
        List<String> missing = filterInstalled(triggeredSkills.stream().filter(skill -> !readSkills.contains(skill)));
        long missingCount = gate.count()
                - streamCountedSkills(pack, gate).filter(readSkills::contains).count();
        if ((missing.isEmpty() && missingCount <= 0) || !invocation.project().isPackApplicable(pack, file)) {
            return;
        }
        unread.addAll(missing);
        missing.forEach(skill -> instructions.add("Read the skill " + skill + ": "
                + invocation.project().findSkillFile(skill).orElseThrow()));
        List<String> candidates =
                filterInstalled(streamCountedSkills(pack, gate).filter(skill -> !readSkills.contains(skill)));
        if (missingCount > 0 && !candidates.isEmpty()) {
            satisfiable &= candidates.size() >= missingCount;
            unread.add(pack.name());
            instructions.add(
                    "You have read " + (gate.count() - missingCount) + " of " + gate.count() + " " + pack.name()
                            + " skills. Read " + Math.min(missingCount, candidates.size())
                            + " more that are relevant to this work, each at "
                            + invocation.project().getRoot().resolve(".claude/skills/NAME/SKILL.md") + ": "
                            + candidates.stream().limit(100).collect(Collectors.joining(", ")));
        }
    }

    /** Returns the pack's skills that count towards the required number. */
    static Stream<String> streamCountedSkills(Pack pack, PackManifest.SkillRequirement gate) {
        return pack.skills().keySet().stream().filter(skill -> skill.startsWith(gate.prefix()));
    }

    private List<String> filterInstalled(Stream<String> skills) {
        return skills.filter(skill -> invocation.project().findSkillFile(skill).isPresent())
                .toList();
    }

    private static boolean matchesTrigger(TranslatedRegex trigger, SourceText source) {
        try {
            return trigger.isFoundIn(source);
        } catch (StepLimiter.StepLimitExceededException | StackOverflowError _) {
            return false;
        }
    }

    /**
     * Returns the denial reason, or empty if the write may proceed. The hunks of one patch share a {@code callId} and
     * count as one denial.
     */
    Optional<String> findDenialReason(@Nullable String callId) {
        if (instructions.isEmpty() || !satisfiable || invocation.project().getGateMode() != GateMode.ENFORCE) {
            return Optional.empty();
        }
        String id = callId == null ? UUID.randomUUID().toString() : callId;
        Set<String> deniedCallIds = invocation
                .updateContextState(contextState -> {
                    Set<String> calls =
                            contextState.deniedCallIds().computeIfAbsent(file.toString(), _ -> new HashSet<>());
                    if (calls.size() < MAX_DENIALS_PER_FILE) {
                        calls.add(id);
                    }
                })
                .deniedCallIds()
                .getOrDefault(file.toString(), Set.of());
        if (!deniedCallIds.contains(id)) {
            return Optional.empty();
        }
        invocation.incrementUsage(UsageCounter.SKILL_ENFORCED, List.copyOf(unread));
        return Optional.of(formatMessage(
                " was not written, because skills that it needs are unread.", "Then make the change again."));
    }

    /** Returns advice once per context window for each set of unread skills, and otherwise an empty string. */
    String renderPendingAdvice() {
        if (instructions.isEmpty() || !invocation.markSentOnce("gate:" + unread)) {
            return "";
        }
        invocation.incrementUsage(UsageCounter.SKILL_ADVISED, List.copyOf(unread));
        return formatMessage(" uses APIs whose skills are unread.", "Then check the change against them.");
    }

    private String formatMessage(String problem, String nextStep) {
        return "Hookbeans harness: " + invocation.toRelativePath(file) + problem + "\n- "
                + String.join("\n- ", instructions) + "\n" + nextStep;
    }

    /** Records the skills that a completed Read, Skill or shell tool call has read. */
    static void recordSkillRead(ToolEvent event, HarnessInvocation invocation) {
        JsonNode input = event.toolInput();
        String command = input.path("command").asString("");
        String paths = READING_COMMAND.matcher(command).find()
                ? command
                : input.path("file_path").asString("");
        SKILL_PATH.matcher(paths).results().forEach(path -> recordSkillRead(path.group(1), invocation));
        input.path("skill").stringValueOpt().ifPresent(skill -> recordSkillRead(skill, invocation));
    }

    /** Records the skill {@code name} as read. The name may be prefixed with a slash or a plugin name. */
    static void recordSkillRead(String name, HarnessInvocation invocation) {
        String skill = name.substring(Math.max(name.lastIndexOf(':'), name.lastIndexOf('/')) + 1);
        boolean isPackSkill = invocation.project().getPacks().stream()
                .anyMatch(pack -> pack.skills().containsKey(skill)
                        || (pack.manifest().gate() != null
                                && pack.manifest().gate().skills().containsKey(skill)));
        if (isPackSkill && !invocation.getContextState().skills().contains(skill)) {
            invocation.updateContextState(contextState -> {
                contextState.skills().add(skill);
                contextState.deniedCallIds().clear();
            });
            invocation.incrementUsage(UsageCounter.SKILL_READ, List.of(skill));
        }
    }
}
