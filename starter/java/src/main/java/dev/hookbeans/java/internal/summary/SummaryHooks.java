package dev.hookbeans.java.internal.summary;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.PostToolUseFailure;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.java.JavaSettings;
import dev.hookbeans.shell.ShellScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The hooks that condense the output of the agent's own Maven and Gradle runs. */
public final class SummaryHooks implements HookProvider {

    /** The minimum output length that is summarized. */
    private static final int MIN_OUTPUT_CHARS = 3_000;

    private final Predicate<HookCall> enabled;

    /** Creates hooks that act only on the calls that {@code enabled} accepts. */
    public SummaryHooks(Predicate<HookCall> enabled) {
        this.enabled = enabled;
    }

    @Override
    public boolean needsProject() {
        return true;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.on(SessionStart.class).named("Java#summaries").observe((_, call) -> installFunctions(call)),
                Hook.on(PostToolUseFailure.class)
                        .named("Java#failureSummary")
                        .matcher("Bash|PowerShell")
                        .addContext(this::summarizeFailure));
    }

    private void installFunctions(HookCall call) throws IOException {
        Optional<Path> environmentFile = call.environment().folder("CLAUDE_ENV_FILE");
        if (environmentFile.isPresent() && isEnabled(call)) {
            Path directory = call.environment().stateDir().resolve("build-summaries");
            ShellFunctions.install(environmentFile.get(), directory, call.projectRoot());
        }
    }

    /** Summarizes a failed build that the shell functions did not wrap, such as {@code timeout 60 mvn test}. */
    private Context summarizeFailure(PostToolUseFailure event, HookCall call) {
        String output = event.error();
        if (output.length() < MIN_OUTPUT_CHARS
                || output.contains(ShellFunctions.LOG_PREFIX)
                || !runsBuildTool(call.tool(ShellScript.class))
                || !isEnabled(call)) {
            return Context.none();
        }
        List<BuildFailure> failures =
                BuildLog.parse(output.lines(), call.projectRoot()).failures();
        return failures.isEmpty()
                ? Context.none()
                : Context.of("Failures in this build's output, which may have been truncated:\n"
                        + BuildLog.formatFailures(failures));
    }

    private static boolean runsBuildTool(ShellScript script) {
        return Stream.of("mvn", "mvnw", "mvnd", "gradle", "gradlew")
                .anyMatch(program -> script.findCommands(program).findAny().isPresent());
    }

    private boolean isEnabled(HookCall call) {
        return enabled.test(call) && JavaSettings.read(call.projectRoot()).summaries();
    }
}
