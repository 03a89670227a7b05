package dev.hookbeans.relay.internal;

import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The events of one type that an application needs. Each subscription becomes one entry in an agent's configuration.
 *
 * @param guarded whether the call is denied when the application is unreachable
 * @param seconds how long the relay waits for the response
 */
public record EventSubscription(String event, String matcher, boolean guarded, long seconds) {

    /**
     * The time added to the relay's timeout, so that the dispatcher's deadline, which has the more specific message,
     * expires first.
     */
    private static final int MARGIN_SECONDS = 3;

    /**
     * Returns at most two disjoint subscriptions per event: one for guarded calls, and one for the rest.
     *
     * @param observed events that have a listener but may have no hook
     */
    public static List<EventSubscription> of(
            List<Hook> hooks, Collection<EventType> observed, DispatchOptions options) {
        // SessionStart reports disabled or broken hooks to the user, and starts the application early.
        Set<String> unfiltered = new TreeSet<>(Set.of(EventType.SESSION_START));
        observed.forEach(event -> unfiltered.add(event.name()));
        Set<String> events = new TreeSet<>(unfiltered);
        hooks.forEach(hook -> events.addAll(hook.getSubscriptions().keySet()));
        List<EventSubscription> subscriptions = new ArrayList<>();
        for (String event : events) {
            List<Hook> eventHooks = hooks.stream()
                    .filter(hook -> hook.getSubscriptions().containsKey(event))
                    .toList();
            // An entry replaces the agent's own worktree creation, which an observer would then break.
            if (!event.equals(EventType.WORKTREE_CREATE)
                    || eventHooks.stream().anyMatch(hook -> hook.role() == Hook.Role.DECIDE)) {
                subscriptions.addAll(ofEvent(event, eventHooks, unfiltered.contains(event), options));
            }
        }
        return List.copyOf(subscriptions);
    }

    private static List<EventSubscription> ofEvent(
            String event, List<Hook> hooks, boolean unfiltered, DispatchOptions options) {
        long seconds = options.getTotalTimeout(hooks).toSeconds() + MARGIN_SECONDS;
        List<Matcher> guarded = getMatchers(event, hooks, true);
        List<Matcher> others = unfiltered ? List.of(Matcher.ALL) : getMatchers(event, hooks, false);
        if (event.equals(EventType.FILE_CHANGED)) { // Its matcher is a list of files to watch, and is never combined.
            return Stream.concat(getMatchers(event, hooks, false).stream(), others.stream())
                    .distinct()
                    .map(files -> new EventSubscription(event, files.toString(), false, seconds))
                    .toList();
        }
        if (guarded.isEmpty()) {
            return List.of(new EventSubscription(event, Matcher.anyOf(others).toString(), false, seconds));
        }
        Matcher guards = Matcher.anyOf(guarded);
        List<EventSubscription> subscriptions =
                new ArrayList<>(List.of(new EventSubscription(event, guards.toString(), true, seconds)));
        if (!others.isEmpty()) {
            Matcher.anyOf(others)
                    .without(guards)
                    .ifPresent(
                            rest -> subscriptions.add(new EventSubscription(event, rest.toString(), false, seconds)));
        }
        return List.copyOf(subscriptions);
    }

    private static List<Matcher> getMatchers(String event, List<Hook> hooks, boolean failsClosed) {
        return hooks.stream()
                .filter(hook -> hook.failsClosed() == failsClosed)
                .map(hook -> hook.getSubscriptions().get(event))
                .toList();
    }
}
