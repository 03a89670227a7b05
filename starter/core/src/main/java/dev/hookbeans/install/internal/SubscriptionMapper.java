package dev.hookbeans.install.internal;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.relay.internal.EventSubscription;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Maps an application's subscriptions to the events and matchers that {@code agent} supports. */
public record SubscriptionMapper(AgentProfile agent) {

    /**
     * Returns the subscriptions that the agent needs to deliver {@code subscriptions}, omitting events that it does not
     * support.
     */
    public List<EventSubscription> mapSubscriptions(List<EventSubscription> subscriptions) {
        Map<String, List<EventSubscription>> bySourceEvent = new LinkedHashMap<>();
        for (EventSubscription subscription : subscriptions) {
            for (String event : AgentAdapter.of(agent).getSourceEvents(subscription.event())) {
                bySourceEvent.computeIfAbsent(event, _ -> new ArrayList<>()).add(subscription);
            }
        }
        return bySourceEvent.entrySet().stream()
                .flatMap(entry -> mergeOverlapping(entry.getKey(), entry.getValue()).stream())
                .toList();
    }

    /** Merges subscriptions that the agent cannot distinguish; the dispatcher then applies the matchers. */
    private List<EventSubscription> mergeOverlapping(String event, List<EventSubscription> subscriptions) {
        List<Matcher> matchers = subscriptions.stream()
                .map(subscription -> Matcher.of(subscription.matcher()))
                .toList();
        boolean filters =
                matchers.stream().allMatch(matcher -> AgentAdapter.of(agent).canFilter(event, matcher));
        if (filters
                && subscriptions.stream()
                        .allMatch(subscription -> subscription.event().equals(event))) {
            return subscriptions.size() == 2 && subscriptions.getFirst().guarded()
                    ? separateSharedTools(subscriptions.getFirst(), subscriptions.getLast())
                    : subscriptions;
        }
        return List.of(new EventSubscription(
                event,
                filters ? Matcher.anyOf(matchers).toString() : "",
                subscriptions.stream().anyMatch(EventSubscription::guarded),
                subscriptions.stream()
                        .mapToLong(EventSubscription::seconds)
                        .max()
                        .orElseThrow()));
    }

    /**
     * If one native tool, such as a patch tool, matches both subscriptions, moves its names to the {@code guarded} one.
     */
    private List<EventSubscription> separateSharedTools(EventSubscription guarded, EventSubscription rest) {
        List<String> guardedTools = Matcher.of(guarded.matcher()).names().stream()
                .flatMap(name -> AgentAdapter.of(agent).getNativeToolNames(name).stream())
                .toList();
        List<String> shared = Matcher.of(rest.matcher()).names().stream()
                .filter(name -> !Collections.disjoint(AgentAdapter.of(agent).getNativeToolNames(name), guardedTools))
                .toList();
        if (shared.isEmpty()) {
            return List.of(guarded, rest);
        }
        Matcher wider = Matcher.of(guarded.matcher() + "|" + String.join("|", shared));
        Optional<EventSubscription> left = Matcher.of(rest.matcher())
                .without(wider)
                .map(names -> new EventSubscription(rest.event(), names.toString(), false, rest.seconds()));
        return Stream.concat(
                        Stream.of(new EventSubscription(guarded.event(), wider.toString(), true, guarded.seconds())),
                        left.stream())
                .toList();
    }
}
