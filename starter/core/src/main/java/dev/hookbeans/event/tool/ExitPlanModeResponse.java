package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The response of the ExitPlanMode tool: the approved plan. */
@Tool("ExitPlanMode")
public record ExitPlanModeResponse(
        @Nullable String plan, boolean isAgent, @Nullable Path filePath, boolean planWasEdited)
        implements ToolResponse {}
