package dev.hookbeans.dispatch;

import java.util.List;

/** Supplies a group of hooks. In a Spring application, the hooks of each bean of this type are registered. */
@FunctionalInterface
public interface HookProvider {

    List<Hook> hooks();

    /** Whether the hooks read the project's files. If so, a policy server fails at startup. */
    default boolean needsProject() {
        return false;
    }
}
