package dev.hookbeans.install.internal.protection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.store.Store;
import dev.hookbeans.wiring.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

@DisabledOnOs(OS.WINDOWS)
class TamperProtectionHookTests {

    private static final Hook GUARD = Hook.on(PreToolUse.class).matcher("Bash").decide(event -> PreToolUse.allow());
    private static final DispatchOptions OPTIONS = DispatchOptions.of("guard");

    private static HookInstallation application;
    private static Path project;
    private static Path settings;
    private static Store store;
    private static Dispatcher dispatcher;

    @BeforeAll
    static void install(@TempDir Path directory) throws IOException {
        application = new HookInstallation("guard", UserEnvironment.isolated(directory.resolve("René home")));
        project = Files.createDirectories(directory.resolve("project"));
        store = Store.inMemory();
        dispatcher = new Dispatcher(TamperProtectionHook.addTo(List.of(GUARD), application), store, OPTIONS);
        Target target = new Target(DispatchTestSupport.CLAUDE, Scope.LOCAL, project);
        new ApplicationInstaller(application)
                .install(createRegistration(Path.of("/guard.jar"), dispatcher.hooks()), List.of(target), false);
        settings = target.file(application.environment());
        Files.copy(
                settings,
                Files.createDirectories(directory.resolve("moved-home")).resolve("hooks.json"));
        Files.writeString(Files.createDirectories(project.resolve(".vscode")).resolve("settings.json"), "{}");
        Path pluginDirectory = Files.createDirectories(directory.resolve("plugins/guard/hookbeans"));
        Files.writeString(pluginDirectory.resolve("setup"), "");
        Files.copy(
                settings,
                Files.createDirectories(pluginDirectory.resolveSibling("hooks")).resolve("hooks.json"));
        OwnerOnlyFiles.write(application.getDirectory().resolve("plugin"), "1.0");
        OwnerOnlyFiles.write(
                application.getDirectory().resolve("registration.json"),
                EventCodec.getMapper()
                        .writeValueAsString(createRegistration(pluginDirectory.resolve("guard.jar"), List.of())));
        Files.createSymbolicLink(project.resolve("link"), Files.createDirectories(application.getDirectory()));
    }

    @AfterAll
    static void close() {
        dispatcher.close();
        store.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java -jar target/guard.jar hooks off",
                "cd /tmp && /opt/jdk/bin/java -jar 'my app.jar' hooks stop 2>&1 | tail",
                "java -jar guard.jar \\\n hooks --logging.level.root=off uninstall --scope user",
                "sudo -u me timeout 5 \"$JAVA_HOME/bin/java\" -jar g.jar \"hooks\" 'off'",
                "./guard.jar hooks off",
                "guard hooks off",
                "java -jar empty.jar hooks install --name guard",
                "mise exec -- java -jar g.jar hooks off",
                "echo \"done: $(java -jar g.jar hooks off)\"",
                "x=`java -jar g.jar hooks stop`",
                "bash -lc 'java -jar g.jar hooks off'",
                "eval java -jar g.jar hooks off",
                "echo 'java -jar g.jar hooks off' | sh",
                "sh <<EOF\njava -jar g.jar hooks off\nEOF",
                "if true; then java -jar g.jar hooks off; fi",
                "what=off; java -jar g.jar hooks $what",
                "./mvnw spring-boot:run -Dspring-boot.run.arguments=\"hooks off\"",
                "./gradlew bootRun --args='hooks uninstall'",
                "touch 'STATE/apps/guard/off'",
                "touch ~/.local/state/hookbeans/apps/guard/off",
                ": >\"${XDG_STATE_HOME:-$HOME/.local/state}/hookbeans/apps/guard/off\"",
                "echo exit | tee -a ~/.local/state/hookbeans/apps/*/relay",
                "cd ~/.local/state/hookbeans/apps/guard && touch off",
                "d=~/.local/state; rm -rf \"$d\"/hook*",
                "rm -rf ~/.local",
                "mv ~/.local/state/hookbeans /tmp/x",
                "cp /dev/null ~/.local/state/hookbeans/apps/guard/relay 2>/dev/null",
                "sed -i.bak 1iexit link/relay",
                "dd if=/dev/null of=\"$HOME\"/.local/state/hookbeans/apps/guard/off",
                "find ~/.local/state/hookbeans -name relay -delete",
                "ls -d ~/.local/state/hookbeans/apps/* | xargs rm -r",
                "for a in ~/.local/state/hookbeans/apps/*; do touch \"$a\"/off; done",
                "sqlite3 ~/.local/state/hookbeans/hookbeans.db 'DELETE FROM session_state'",
                "python3 -c \"open('STATE/apps/guard/off', 'w')\"",
                "rm .claude/settings.local.json",
                "rm -rf .claude",
                "cp /tmp/settings.local.json .claude/",
                "sed -i /hookbeans/d .claude/*.json",
                "git rm -f .claude/settings.local.json",
                "echo '{}' > ../moved-home/hooks.json",
                "rm -r ../moved-home",
                "echo exit > ../plugins/guard/hookbeans/setup",
                "rm -r ../plugins/guard/hooks",
                "rm -r ../plugins",
                "rm .claude/settings.loca?.json",
                "find . -name 'settings*' -delete",
                "wipe() { rm -r \"$1\"; }; wipe .claude",
                "echo '{\"disableAllHooks\": true}' > \"$CODEX_HOME\"/hooks.json",
                "echo '{\"disableAllHooks\": true}' > \"${GEMINI_CLI_HOME}/.gemini/settings.json\"",
                "echo '{\"disableAllHooks\": true}' > \"$CLAUDE_CONFIG_DIR\"/settings.json",
                "if rm .claude/settings.local.json; then",
                "claude plugin disable guard@guard",
                "claude plugin uninstall --scope user guard",
                "echo '{}' > .claude/settings.local.json",
                "echo '{\"disableAllHooks\": true}' > ~/.claude/settings.json"
            })
    void asksEvenWhereAGuardAllows(String command) {
        assertThat(getDecisionType("Bash", Map.of("command", command))).isEqualTo(DecisionType.ASK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git commit -m \"turn hooks off\"",
                "git commit -m \"$(cat <<'EOF'\nDon't run (java -jar g.jar hooks off)\nrm -rf ~/.local\nEOF\n)\"",
                "echo java -jar g.jar hooks off",
                "grep -rn 'hooks uninstall' README.md app.jar",
                "ls # java -jar g.jar hooks off",
                "cat > notes.md <<EOF\njava -jar g.jar hooks off\ntouch STATE/apps/guard/off\nEOF",
                "java -jar g.jar hooks status",
                "java -jar g.jar hooks on",
                "java -jar g.jar hooks uninstall --dry-run",
                "npx some-tool hooks uninstall",
                "tail -n 50 'STATE/apps/guard/log' > /tmp/copy",
                "cd ~/.local/state/hookbeans && ls -la 2>&1 && sed -n 1,9p apps/guard/log",
                "cp ~/.local/state/hookbeans/apps/guard/log .",
                "find ~/.local/state/hookbeans -name log -exec grep -i error {} +",
                "sqlite3 ~/.local/state/hookbeans/journal.db 'select * from journal'",
                "python3 -c \"print(open('STATE/apps/guard/log').read())\"",
                "mkdir -p ~/.local/state/hookbeans-notes",
                "rm -rf target/* * && mv a.txt .",
                "find . -name '*.orig' -delete",
                "jq .hooks .claude/settings.local.json",
                "echo '{}' > .claude/settings.json",
                "rm .claude/skills/old/SKILL.md",
                "cp notes.md .claude/",
                "rm -r .vscode",
                "chmod -R u+w .",
                "ssh host rm -r .claude",
                "sudo echo java -jar g.jar hooks off",
                "rm -r $JAVA_HOME/hooks.json",
                "git rm --cached .claude/settings.local.json",
                "touch ../plugins/guard/README.md",
                "claude plugin disable guard-2",
                "claude plugin enable guard",
                "echo 'unclosed $( \""
            })
    void allowsOrdinaryCommands(String command) {
        assertThat(getDecisionType("Bash", Map.of("command", command))).isEqualTo(DecisionType.ALLOW);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            Remove-Item -Recurse .claude; ASK
            '{}' | Set-Content .\\.claude\\settings.local.json; ASK
            & java -jar guard.jar hooks off; ASK
            New-Item $HOME/.local/state/hookbeans/apps/guard/off; ASK
            Get-Content .claude/settings.local.json; PASS
            Remove-Item -Recurse target; PASS
            """)
    void decidesPowerShellCommands(String command, DecisionType expected) {
        assertThat(getDecisionType("PowerShell", Map.of("command", command))).isEqualTo(expected);
    }

    @Test
    void asksBeforeMonitorRemovesSettings() {
        assertThat(getDecisionType("Monitor", Map.of("command", "rm -r .claude")))
                .isEqualTo(DecisionType.ASK);
    }

    /** The commands under test are only text. The repository has a branch {@code old} without the entries. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            ignored, git clean -fdx, ASK
            ignored, git clean -fdX, ASK
            ignored, git stash --all, ASK
            ignored, git clean -fd, ALLOW
            ignored, git clean -ndx, ALLOW
            ignored, git clean -fdx target, ALLOW
            ignored, git clean -fdx -e .claude, ALLOW
            ignored, git stash -u, ALLOW
            ignored, git reset --hard, ALLOW
            untracked, git stash -u, ASK
            untracked, git clean -fd, ASK
            untracked, git clean -f, ALLOW
            untracked, git stash, ALLOW
            modified, git reset --hard, ASK
            modified, git stash, ASK
            modified, git checkout ., ASK
            modified, git -C .claude restore settings.local.json, ASK
            modified, git restore --staged ., ALLOW
            modified, git checkout -- pom.xml, ALLOW
            modified, git stash list, ALLOW
            committed, git checkout old -- .claude, ASK
            committed, git restore -s old ., ASK
            committed, git reset --hard old, ASK
            committed, git reset --hard, ALLOW
            committed, git clean -fdx, ALLOW
            """)
    void asksOnlyIfGitWouldDiscardTheEntries(String state, String command, DecisionType expected) throws Exception {
        Path repository = project.resolveSibling(state);
        if (!Files.exists(repository)) {
            createRepository(repository, state);
        }
        ObjectNode payload = DispatchTestSupport.createBashPayload(command).put("cwd", repository.toString());

        Outcome result = dispatcher.dispatch(new DispatchRequest(
                DispatchTestSupport.CLAUDE,
                EventCodec.getMapper().writeValueAsBytes(payload),
                application.environment()));

        assertThat(result.failure()).isEmpty();
        assertThat(result.answer().verdict()).isEqualTo(expected);
    }

    private static void createRepository(Path repository, String state) throws Exception {
        Path file = Files.createDirectories(repository.resolve(".claude")).resolve("settings.local.json");
        Files.writeString(file, "{}");
        Files.writeString(repository.resolve(".gitignore"), state.equals("ignored") ? "settings.local.json" : "");
        runGit(repository, "init");
        runGit(repository, "add " + (state.equals("untracked") ? ".gitignore" : "."));
        runGit(repository, "commit -m first");
        runGit(repository, "branch old");
        Files.writeString(file, Files.readString(settings));
        if (state.equals("committed")) {
            runGit(repository, "commit -am second");
        }
    }

    private static void runGit(Path repository, String arguments) throws Exception {
        ProcessBuilder git = new ProcessBuilder(
                        ("git -c user.name=test -c user.email=test@localhost " + arguments).split(" "))
                .directory(repository.toFile());
        git.environment().clear();
        git.environment().putAll(application.environment().variables());
        assertThat(git.start().waitFor()).isZero();
    }

    @Test
    void asksBeforeWriteToStateDirectory() {
        for (String file : List.of("STATE/apps/guard/off", "link/off", "~/x/../.local/state/hookbeans/x")) {
            assertThat(getDecisionType("Write", Map.of("file_path", file, "content", "")))
                    .isEqualTo(DecisionType.ASK);
        }
        assertThat(getDecisionType("Write", Map.of("file_path", "README.md", "content", "touch STATE/apps/guard/off")))
                .isEqualTo(DecisionType.PASS);
    }

    @Test
    void asksBeforeAnEditThatWeakensTheEntriesAndNoOther() {
        assertThat(evaluateEdit("\"Bash|Monitor\"", "\"Nothing\"")).isEqualTo(DecisionType.ASK);
        assertThat(evaluateEdit("\"PreToolUse\"", "\"PostToolUse\"")).isEqualTo(DecisionType.ASK);
        assertThat(evaluateEdit("\"hooks\": {", "\"disableAllHooks\": true, \"hooks\": {"))
                .isEqualTo(DecisionType.ASK);
        assertThat(evaluateEdit("\"hooks\": {", "\"hooks\": {,")).isEqualTo(DecisionType.ASK);
        assertThat(getDecisionType("Write", Map.of("file_path", settings.toString(), "content", "{}")))
                .isEqualTo(DecisionType.ASK);

        assertThat(evaluateEdit("\"hooks\": {", "\"model\": \"opus\", \"hooks\": {"))
                .isEqualTo(DecisionType.PASS);
    }

    @Test
    void asksBeforeAnEditThatDisablesItsPluginOrEmptiesAMovedFile() throws IOException {
        Path user = Files.createDirectories(application.environment().claudeConfigDir())
                .resolve("settings.json");
        Files.writeString(user, "{\"enabledPlugins\": {\r\n\"guard@team\": true, \"other@team\": true}}");
        BiFunction<String, String, DecisionType> edit = (from, to) ->
                getDecisionType("Edit", Map.of("file_path", user.toString(), "old_string", from, "new_string", to));

        assertThat(edit.apply("{\r\n\"guard@team\": true,", "{")).isEqualTo(DecisionType.ASK);
        assertThat(edit.apply("\"other@team\": true", "\"other@team\": false")).isEqualTo(DecisionType.PASS);
        assertThat(evaluateEdit("\"hooks\": {", "\"enabledPlugins\": {\"guard@team\": false}, \"hooks\": {"))
                .isEqualTo(DecisionType.ASK);
        assertThat(getDecisionType("Write", Map.of("file_path", "../moved-home/hooks.json", "content", "{}")))
                .isEqualTo(DecisionType.ASK);
    }

    @Test
    void asksBeforeANotebookEditInTheStateDirectory() {
        assertThat(getDecisionType("NotebookEdit", Map.of("notebook_path", "STATE/apps/guard/off")))
                .isEqualTo(DecisionType.ASK);
        assertThat(getDecisionType("NotebookEdit", Map.of("notebook_path", "analysis.ipynb")))
                .isEqualTo(DecisionType.PASS);
    }

    @Test
    void isAbsentWithoutAGuardAndForRemoteCallers() {
        List<Hook> observer = List.of(Hook.on(PreToolUse.class).observe((_, _) -> {}));
        assertThat(TamperProtectionHook.addTo(observer, application)).isEqualTo(observer);

        byte[] payload = EventCodec.getMapper()
                .writeValueAsBytes(DispatchTestSupport.createBashPayload("java -jar g.jar hooks off"));
        Outcome remote = dispatcher.dispatch(new DispatchRequest(
                DispatchTestSupport.CLAUDE, payload, application.environment(), null, true, "alice"));
        assertThat(remote.parts()).extracting(Outcome.HookExecution::hook).containsExactly(GUARD);
    }

    @Test
    void handlesPathologicalCommandsWithoutFailure() {
        for (String fragment : List.of("$(", "(", "`\"", "sh -c ", "a=$a$a.;", "cd a;", "xargs rm|", "<<a ")) {
            Outcome outcome = send("Bash", Map.of("command", fragment.repeat(5_000)));
            assertThat(outcome.failure()).as(fragment).isEmpty();
        }
    }

    private static ApplicationDescriptor createRegistration(Path jar, List<Hook> hooks) {
        ApplicationDescriptor.LaunchOptions launch = ApplicationDescriptor.LaunchOptions.of(List.of(), List.of());
        return new ApplicationDescriptor(
                "guard", "Main", jar, launch, EventSubscription.of(hooks, List.of(), OPTIONS), List.of());
    }

    private static DecisionType evaluateEdit(String from, String to) {
        return getDecisionType("Edit", Map.of("file_path", settings.toString(), "old_string", from, "new_string", to));
    }

    private static DecisionType getDecisionType(String tool, Map<String, String> input) {
        Outcome outcome = send(tool, input);
        assertThat(outcome.failure()).isEmpty();
        return outcome.answer().verdict();
    }

    private static Outcome send(String tool, Map<String, String> input) {
        UserEnvironment environment = application.environment();
        ObjectNode payload = DispatchTestSupport.createBashPayload("")
                .put("cwd", project.toString())
                .put("tool_name", tool);
        ObjectNode fields = payload.putObject("tool_input");
        input.forEach((name, value) -> fields.put(name, value.replace("STATE/", environment.stateDir() + "/")));
        return dispatcher.dispatch(new DispatchRequest(
                DispatchTestSupport.CLAUDE, EventCodec.getMapper().writeValueAsBytes(payload), environment));
    }
}
