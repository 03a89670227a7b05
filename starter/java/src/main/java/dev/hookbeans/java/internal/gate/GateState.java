package dev.hookbeans.java.internal.gate;

import java.util.Set;

/**
 * The gate's state in one turn. Failures are identified by {@code BuildFailure.toKey()}.
 *
 * @param earlierFailures the failures that are known to have existed before the turn
 * @param introducedFailures the failures for which the last stop was blocked
 */
record GateState(Set<String> earlierFailures, Set<String> introducedFailures) {

    static final GateState INITIAL = new GateState(Set.of(), Set.of());
}
