package dev.hookbeans.event.tool;

import org.jspecify.annotations.Nullable;

/** One block of a tool result. Only a block of type {@code text} has text. */
public record ContentBlock(String type, @Nullable String text) {}
