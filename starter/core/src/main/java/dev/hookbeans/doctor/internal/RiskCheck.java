package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.PolicyFindingType.*;

import dev.hookbeans.component.Subagent;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.McpServer;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Notes configuration that works as written, but weakens the session's security. */
final class RiskCheck {

    private static final String BYPASS_MODE = "bypassPermissions";
    private static final Set<String> DOWNLOADERS = Set.of("curl", "wget");
    private static final Pattern INTERPRETER = Pattern.compile("(ba|da|z)?sh|python[\\d.]*|node|perl|ruby|eval|source");
    private static final Pattern REMOTE_PLAIN_URL = Pattern.compile(
            "(?is)(http|ws)://(?!(([\\w.-]+\\.)?localhost|127\\.[\\d.]+|0\\.0\\.0\\.0|\\[::1])([:/?]|$)|\\$).+");
    private static final Pattern PACKAGE_RUNNER = Pattern.compile("(.*[/\\\\])?(npx|bunx|uvx|dlx)(\\.cmd|\\.exe)?");
    private static final Pattern UNPINNED_PACKAGE =
            Pattern.compile("(@[\\w.-]+/)?\\w[\\w.-]*(@(latest|next|[\\^~*].*))?");

    private final List<Finding> findings = new ArrayList<>();

    private RiskCheck() {}

    static List<Finding> checkProject(ClaudeProject project) {
        RiskCheck check = new RiskCheck();
        Settings settings = project.settings();
        settings.permissions().inForce().stream()
                .filter(entry -> entry.behavior() == PermissionRule.Behavior.ALLOW
                        && entry.rule().tool().matches("Bash|PowerShell"))
                .filter(entry -> entry.rule().content().orElse("*").matches("\\*+|(ba|z)?sh( -c)?[: ]\\*"))
                .forEach(entry -> check.findings.add(RISK_UNRESTRICTED_SHELL.createFinding(
                        entry.source().origin(),
                        "The allow rule `" + entry.rule() + "` lets the agent run any command without asking.",
                        "Allow specific commands, as in Bash(mvn test *), or enable the sandbox.")));
        settings.get("/permissions/defaultMode")
                .filter(mode -> mode.value().asString("").equals(BYPASS_MODE))
                .ifPresent(mode -> check.reportBypass(mode.origin(), "Sessions start"));
        project.components().active(Subagent.class).stream()
                .filter(agent ->
                        agent.permissionMode().filter(BYPASS_MODE::equals).isPresent())
                .forEach(agent -> check.reportBypass(
                        ComponentUseCheck.findOrigin(agent, "/permissionMode"), "This agent asks to run"));
        settings.hooks().forEach(check::checkHook);
        settings.get("/statusLine/command")
                .ifPresent(command -> check.checkCommandLine(command.value().asString(""), command.origin()));
        project.mcpServers().started().stream()
                .filter(entry -> entry.scope() != McpScope.PLUGIN)
                .forEach(check::checkServer);
        return check.findings;
    }

    static List<Finding> checkPlugin(Plugin plugin) {
        RiskCheck check = new RiskCheck();
        plugin.hooks().forEach(check::checkHook);
        plugin.mcpServers().forEach(check::checkServer);
        return check.findings;
    }

    private void reportBypass(Origin origin, String subject) {
        findings.add(RISK_PERMISSIONS_BYPASSED.createFinding(
                origin,
                subject + " in a mode that approves tool calls without asking.",
                "Use this mode only in a disposable container."));
    }

    private void checkHook(HookEntry hook) {
        checkCommandLine(
                formatCommandLine(hook.handler().json()), hook.document().origin(hook.pointer() + "/command"));
    }

    private void checkServer(McpEntry entry) {
        JsonNode server = entry.document().at(entry.pointer());
        if (entry.server() instanceof McpServer.Stdio stdio) {
            checkCommandLine(formatCommandLine(server), entry.origin());
            Stream.concat(Stream.of(stdio.command()), stdio.args().stream())
                    .dropWhile(PACKAGE_RUNNER.asMatchPredicate().negate())
                    .skip(1)
                    .filter(argument -> !argument.startsWith("-"))
                    .findFirst()
                    .filter(UNPINNED_PACKAGE.asMatchPredicate())
                    .ifPresent(name -> findings.add(RISK_MCP_UNPINNED.createFinding(
                            entry.origin(),
                            "The server `" + entry.name() + "` runs `" + Secrets.mask(name)
                                    + "` without a fixed version, so a new release runs unreviewed.",
                            "Append the version, as in name@1.2.3.")));
        } else if (REMOTE_PLAIN_URL.matcher(server.path("url").asString("")).matches()) {
            findings.add(RISK_MCP_PLAIN_HTTP.createFinding(
                    entry.document().origin(entry.pointer() + "/url"),
                    "The server `" + entry.name()
                            + "` is reached without TLS, so the network can read and change its traffic.",
                    "Use https or wss."));
        }
    }

    private void checkCommandLine(String commandLine, Origin origin) {
        if (DOWNLOADERS.stream().anyMatch(commandLine::contains)
                && ShellScript.parse(commandLine).commands().stream().anyMatch(RiskCheck::executesDownload)) {
            findings.add(RISK_DOWNLOAD_EXECUTED.createFinding(
                    origin,
                    "This command runs whatever a server sends, with the user's permissions.",
                    "Commit a reviewed copy of the script, and run that."));
        }
    }

    /**
     * Whether {@code command} executes a piped download. An interpreter with a script or inline code only reads it as
     * data.
     */
    private static boolean executesDownload(ShellCommand command) {
        boolean readsCodeFromInput = command.hasOption("-s")
                || command.words().stream().skip(1).allMatch(word -> word.text().startsWith("-"));
        Stream<ShellCommand> sources = readsCodeFromInput
                ? command.upstreamCommands()
                : command.words().stream()
                        .filter(word -> word.literalPrefix().isEmpty())
                        .limit(1)
                        .flatMap(word -> word.producers().stream());
        return INTERPRETER.matcher(command.program()).matches()
                && sources.anyMatch(source -> DOWNLOADERS.contains(source.program()));
    }

    private static String formatCommandLine(JsonNode entry) {
        return entry.path("command").asString("")
                + entry.path("args")
                        .valueStream()
                        .map(argument -> " '" + argument.asString("").replace("'", "'\\''") + "'")
                        .collect(Collectors.joining());
    }
}
