package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/** The response of the Skill tool. */
@Tool("Skill")
public record SkillResponse(boolean success, @Nullable String commandName) implements ToolResponse {}
