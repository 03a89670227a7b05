package dev.hookbeans.event.tool;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subagent's result, or the notice that it runs in the background.
 *
 * @param status {@code completed}, or {@code async_launched} with no content yet
 */
@Tool("Agent")
public record AgentResponse(
        String status,
        @Nullable String agentId,
        @Nullable String agentType,
        List<ContentBlock> content,
        @Nullable String resolvedModel,
        long totalTokens,
        long totalDurationMs,
        int totalToolUseCount,
        @Nullable Path outputFile)
        implements ToolResponse {
    public AgentResponse withContent(List<ContentBlock> content) {
        return new AgentResponse(
                status,
                agentId,
                agentType,
                content,
                resolvedModel,
                totalTokens,
                totalDurationMs,
                totalToolUseCount,
                outputFile);
    }
}
