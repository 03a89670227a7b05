package dev.hookbeans.plugin;

import dev.hookbeans.component.Command;
import dev.hookbeans.component.OutputStyle;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.mcp.McpServer;
import dev.hookbeans.settings.HookHandler;
import java.util.List;
import java.util.Map;

/** A plugin that exercises the builder's features. */
final class SamplePlugin {

    static final String DESCRIPTION_WITH_YAML_SYNTAX = "Use when: a --- b #12, \"quoted\" [x]";

    private SamplePlugin() {}

    static PluginBuilder createBuilder() {
        return Plugin.named("pantry")
                .version("1.0.0")
                .description("Keeps the pantry.")
                .author("Test Author")
                .userConfig(
                        "shelf",
                        UserOption.of(UserOption.Type.STRING, "Shelf", "Where it goes.")
                                .byDefault("top"))
                .add(Skill.named("stock")
                        .description(DESCRIPTION_WITH_YAML_SYNTAX)
                        .argumentHint("[item] [count]")
                        .body("Count.\n"))
                .add(Skill.named("sow").description("Sows.").body("Sow.\n"), "garden/sow/SKILL.md")
                .add(Command.named("menu/week").description("Plans.").body("Plan.\n"))
                .add(Command.named("shop").description("Shops.").body("Shop.\n"), "extra/shop.md")
                .add(Subagent.named("cook")
                        .description("Cooks.\nTwo lines.")
                        .tools("Read", "Grep")
                        .body("Cook.\n"))
                .add(Subagent.named("taster").description("Tastes.").body("Taste.\n"), "staff/taster.md")
                .add(OutputStyle.named("brief").description("Short.").body("Be brief.\n"))
                .script("scripts/start.sh", "#!/bin/sh\necho pantry-is-open\n")
                .hook("SessionStart", "", HookHandler.command("\"${CLAUDE_PLUGIN_ROOT}\"/scripts/start.sh"))
                .mcpServer("shelf", McpServer.stdio("true"))
                .channel("shelf", Map.of())
                .lspServer("recipes", new LspServer("true", List.of(), Map.of(".recipe", "recipe")))
                .placing(PluginBuilder.Placement.MANIFEST)
                .hook("PreToolUse", "Bash", HookHandler.command("echo", "checked"))
                .mcpServer("cellar", McpServer.stdio("true", "cellar"));
    }
}
