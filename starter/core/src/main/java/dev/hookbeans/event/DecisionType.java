package dev.hookbeans.event;

/** The verdict of an answer, in ascending order of strictness. */
public enum DecisionType {
    /** No decision: the agent continues as if the hook did not exist. */
    PASS,
    /** Skips the user's permission prompt. */
    ALLOW,
    /** Prompts the user for permission. */
    ASK,
    /** Suspends a headless run with the call pending. */
    DEFER,
    /** Denies a tool call, a permission request or a model switch. */
    DENY,
    /** Blocks any other event; the effect depends on the event. */
    BLOCK
}
