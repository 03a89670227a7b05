package dev.hookbeans.event;

/** Associates an event with its decision type {@code D}, so that the compiler checks a lambda's return type. */
public interface DecisionTyped<D extends HookResponse<D>> {}
