package dev.hookbeans.dispatch;

import dev.hookbeans.event.EventType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Finds the hooks that receive an event. */
final class HookIndex {

    private final Map<String, List<Hook>> hooksByEvent = new HashMap<>();

    HookIndex(List<Hook> hooks) {
        for (Hook hook : hooks) {
            for (String event : ShellCallRouting.getEvents(hook)) {
                hooksByEvent.computeIfAbsent(event, _ -> new ArrayList<>()).add(hook);
            }
        }
    }

    /**
     * Returns the hooks that match {@code event} and {@code payload}, in the order given to the constructor. If
     * {@code payload} has no field to match, every matcher passes.
     */
    List<Hook> findMatching(String event, JsonNode payload) {
        Optional<String> subject = EventType.named(event).findMatcherSubject(payload);
        boolean isBashCall = ShellCallRouting.isMonitorCommand(event, payload);
        return hooksByEvent.getOrDefault(event, List.of()).stream()
                .filter(hook -> subject.isEmpty()
                        || hook.matcher().matches(subject.get())
                        || (isBashCall && hook.matcher().matches(ShellCallRouting.BASH)))
                .toList();
    }
}
