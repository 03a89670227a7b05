package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/** The input of the Agent tool: a task for a subagent. */
@Tool("Agent")
public record AgentInput(
        @Nullable String description,
        String prompt,
        @Nullable String subagentType,
        @Nullable String model,
        boolean runInBackground,
        @Nullable String isolation)
        implements ToolInput {
    public AgentInput withPrompt(String prompt) {
        return new AgentInput(description, prompt, subagentType, model, runInBackground, isolation);
    }

    public AgentInput withModel(String model) {
        return new AgentInput(description, prompt, subagentType, model, runInBackground, isolation);
    }
}
