package dev.hookbeans.harness.hooks;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The state of one context window: that of a session or a subagent since its last compaction.
 *
 * @param since when the harness was switched on; state from an earlier activation is discarded
 * @param skills the skills that the agent has read
 * @param sentMessageKeys the keys of the once-only messages that have been sent
 * @param deniedCallIds by file, the IDs of the tool calls that the gate has denied since a skill was last read
 */
record ContextWindowState(
        long since,
        Set<String> skills,
        @JsonProperty("said") Set<String> sentMessageKeys,
        @JsonProperty("refusals") Map<String, Set<String>> deniedCallIds) {

    static ContextWindowState empty(long since) {
        return new ContextWindowState(since, new TreeSet<>(), new HashSet<>(), new HashMap<>());
    }
}
