package dev.hookbeans.agent.internal;

import java.nio.file.Path;

/** The path and format of an agent's hook configuration file. */
public record HookConfigFile(Path path, HookConfigFormat format) {}
