package dev.hookbeans.guards.internal.rule;

/** A built-in or team rule. */
public sealed interface Rule permits BuiltInRule, TeamRule {

    /** The stable identifier that {@code guards.yaml} and the hit log use. */
    String id();

    /** The decision that applies unless the project changes it. */
    RuleDecision decision();

    /** Why the call is stopped, and what to do instead. */
    String reason();
}
