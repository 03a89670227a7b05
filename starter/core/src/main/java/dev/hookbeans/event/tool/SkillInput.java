package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/** The input of the Skill tool: the skill to load and its arguments. */
@Tool("Skill")
public record SkillInput(String skill, @Nullable String args) implements ToolInput {}
