package dev.hookbeans.doctor.internal;

import dev.hookbeans.settings.PermissionRule;
import java.util.List;
import java.util.Set;

/** The built-in tools, agents and skills of Claude Code, whether or not a given session offers them. */
public final class BuiltInTools {

    static final List<String> ALL =
            List.of(("Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit"
                            + " EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP"
                            + " Monitor NotebookEdit OfferChromeSetup PowerShell Projects ProposeGoal ProposeSkills PushNotification Read"
                            + " ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications RefreshMcpTools RemoteTrigger"
                            + " ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserMessage ShowOnboardingRolePicker Skill"
                            + " StructuredOutput TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite ToolSearch WebFetch"
                            + " WebSearch Workflow Write")
                    .split(" "));

    /** Tools of older Claude Code versions. Listing one together with its successor is harmless. */
    static final Set<String> REMOVED = Set.of(
            "MultiEdit",
            "LS",
            "NotebookRead",
            "BashOutput",
            "TaskOutput",
            "SlashCommand",
            "TodoRead",
            "TeamCreate",
            "TeamDelete");

    /** Tools for which {@code Tool(text)} matches no call. A deny or ask rule may still test {@code parameter:value}. */
    public static final Set<String> IGNORING_RULE_CONTENT = Set.of(
            "CronCreate",
            "CronDelete",
            "CronList",
            "EnterWorktree",
            "ExitWorktree",
            "ListAgents",
            "Monitor",
            "ScheduleWakeup",
            "SendMessage",
            "TaskCreate",
            "TaskGet",
            "TaskList",
            "TaskUpdate",
            "WebSearch");

    public static final List<String> AGENTS =
            List.of("claude", "claude-code-guide", "Explore", "general-purpose", "Plan", "statusline-setup");
    public static final List<String> SKILLS = List.of("""
            batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init insights loop
            plugin-authoring review run run-skill-generator security-review simplify update-config verify
            workflow-authoring""".split("\\s+"));

    private BuiltInTools() {}

    /** Whether {@code name} is a built-in tool, a former name that Claude Code still maps, or any MCP tool. */
    public static boolean exists(String name) {
        return name.startsWith("mcp__")
                || ALL.contains(PermissionRule.parse(name).tool());
    }
}
