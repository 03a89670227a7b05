package dev.hookbeans.event.tool;

/** A monitor has started. Its output reaches the model later, without a tool event. */
@Tool("Monitor")
public record MonitorResponse(String taskId, long timeoutMs, boolean persistent) implements ToolResponse {}
