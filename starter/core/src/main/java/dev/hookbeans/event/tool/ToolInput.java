package dev.hookbeans.event.tool;

import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** The input of one of the agent's own tools, whose fields are in snake case. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public interface ToolInput {}
