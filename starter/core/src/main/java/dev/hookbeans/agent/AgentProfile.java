package dev.hookbeans.agent;

import dev.hookbeans.agent.internal.AgentAdapter;
import java.util.List;

/**
 * Identifies a supported coding agent, for an installer or a dispatcher. Get instances from {@link #named} or
 * {@link #all}; applications must not implement this interface.
 */
public interface AgentProfile {

    /** Returns the profiles of all supported agents, Claude Code first. */
    static List<AgentProfile> all() {
        return List.copyOf(AgentAdapter.all());
    }

    /**
     * Returns the profile with the given {@link #name()}, ignoring case.
     *
     * @throws IllegalArgumentException if no supported agent has that name
     */
    static AgentProfile named(String name) {
        return AgentAdapter.named(name);
    }

    /** The lowercase name used on the command line, such as {@code claude}. */
    String name();

    /** The product name shown to users, such as {@code Claude Code}. */
    String displayName();
}
