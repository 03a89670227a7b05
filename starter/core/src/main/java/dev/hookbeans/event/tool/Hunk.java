package dev.hookbeans.event.tool;

import java.util.List;

/** One hunk of a unified diff. Each line starts with a space, {@code +} or {@code -}. */
public record Hunk(int oldStart, int oldLines, int newStart, int newLines, List<String> lines) {}
