package dev.hookbeans.event.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The input of the ExitPlanMode tool: a plan for the user to approve. */
@Tool("ExitPlanMode")
public record ExitPlanModeInput(
        @Nullable String plan,
        @JsonProperty("planFilePath") @Nullable Path planFilePath,
        @JsonProperty("allowedPrompts") List<JsonNode> allowedPrompts)
        implements ToolInput {}
