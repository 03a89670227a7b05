package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** Work that is still running when the model stops. */
public record BackgroundTask(
        String id,
        @Nullable String type,
        @Nullable String status,
        @Nullable String description,
        @Nullable String command,
        @Nullable String agentType) {}
