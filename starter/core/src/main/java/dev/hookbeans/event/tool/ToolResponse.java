package dev.hookbeans.event.tool;

/** Marks a record as a tool's response. A hook parameter of any other record type is bound to the input. */
public interface ToolResponse {}
