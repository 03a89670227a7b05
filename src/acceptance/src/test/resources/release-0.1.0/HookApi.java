import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.annotation.*;
import dev.hookbeans.dispatch.*;
import dev.hookbeans.event.*;
import dev.hookbeans.event.tool.*;
import dev.hookbeans.harness.Harness;
import dev.hookbeans.harness.hooks.HarnessHooks;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.store.Store;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The hook API that the manual of release 0.1.0 shows. */
@ClaudeHooks
@ProjectScope
class HookApi implements HookProvider {

    @Tool("mcp__jira__create_issue")
    record Issue(String issueKey) implements ToolResponse {}

    @OnPreToolUse(matcher = "Bash", onFailure = OnFailure.PASS, timeout = "90s")
    PreToolUse.Rewrite rewriteCommand(BashInput bash, ClaudeProject project, JsonNode payload) {
        return PreToolUse.rewrite(bash.withCommand(bash.command() + project.root()));
    }

    @OnEvent("Newer")
    @OnKind(EventKind.BEFORE_EDIT)
    Context addContext(HookEvent event, ToolEvent toolEvent, FileChangeInput change, HookCall call) {
        List<Object> values = List.of(event.raw(), event.cwd(), change.filePath(), call.caller(), call.projectRoot());
        return values.isEmpty() ? Context.none() : Context.of("text");
    }

    Optional<Integer> updateState(SessionState<Integer> state) {
        state.set(state.update(0, count -> count + 1));
        state.clear();
        return state.get();
    }

    @Override
    public List<Hook> hooks() {
        Hook.on(PreToolUse.class).kind(EventKind.BEFORE_EDIT);
        return List.of(Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.pass()));
    }

    void runWithoutSpring(String[] arguments, UserEnvironment environment) {
        OneShot.main("name", arguments, hooks().get(0));
        List<Hook> harnessHooks = new HarnessHooks(new Harness(environment)).hooks();
        var dispatcher = new Dispatcher(harnessHooks, Store.inMemory(), DispatchOptions.of("name"));
        HookException error = OneShot.run(
                        dispatcher, AgentProfile.named("claude"), environment, System.in, System.out, System.err)
                .failure();
        HookException.Kind kind = error.kind();
    }

    void subscribe(HookEvents events) {
        events.subscribe(PreToolUse.class, event -> {});
        events.subscribeToOutcomes((Outcome outcome) -> {});
    }

    boolean matchTool() {
        return Matcher.of("Edit|Write").matches("Edit");
    }

    List<String> installCommand(UserEnvironment environment, Path project) {
        var installer = new CommandInstaller("audit", environment);
        var target = new Target(AgentProfile.named("codex"), Scope.USER, project);
        var command = CommandLines.of("/opt/bin/audit", List.of("--json"));
        var entries = List.of(new HookEntry("PreToolUse", Matcher.of("Bash"), command, null, false));
        String text = installer.textAfter(installer.planInstall(target, entries), target);
        installer.install(List.of(target), each -> entries);
        return installer.obstacles(target);
    }

    List<Object> listLimits() {
        return List.of(
                Limits.EVENT_BYTES,
                Limits.JSON_TOKENS,
                Limits.CHANGES_PER_CALL,
                Limits.READINGS_OF_A_NAME,
                Limits.CALLER_BYTES,
                Limits.STUCK_CALLS,
                Limits.CONNECTIONS,
                Limits.LOG_BYTES,
                Limits.OPEN_PROJECTS,
                Limits.SUBSCRIBER_BACKLOG,
                Limits.SCANNED_FILE_BYTES,
                Limits.PATTERN_STEPS,
                Limits.PATTERN_MATCHES,
                Limits.PARSE_SECONDS,
                Limits.MOVED_LINES,
                Limits.SHELL_CHANGED_FILES,
                Limits.KNOWN_MODULES,
                Limits.NESTING,
                Limits.YAML_CHARS,
                Limits.TRANSCRIPT_LINE_BYTES,
                Limits.FOLDER_ENTRIES,
                Limits.SCRIPT_BYTES,
                Limits.FIX_ROUNDS,
                Limits.SEARCH_DEPTH,
                Limits.PROJECT_SEARCH_DEPTH,
                Limits.PLUGIN_BYTES,
                Limits.SESSION_VALUE_CHARS,
                Limits.JOURNAL_BACKLOG,
                Limits.JOURNAL_BACKLOG_CHARS,
                Limits.JOURNAL_TEXT_CHARS,
                Limits.RECORDING,
                Limits.FILE_BYTES,
                Limits.LINKS,
                Limits.FIXES,
                Limits.DIFF_LINES,
                Limits.BACKUPS,
                Limits.BACKUP_BYTES);
    }
}
