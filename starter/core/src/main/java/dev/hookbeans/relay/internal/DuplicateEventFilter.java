package dev.hookbeans.relay.internal;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.HookException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import tools.jackson.databind.JsonNode;

/**
 * Decorates a dispatcher so that hooks do not run twice when an application is installed in several files that one
 * agent reads. An identical payload from another entry within the deduplication window is a duplicate; from the same
 * entry it is a new event. For agents that run their entries sequentially, see also {@link ChainedCallKeys}.
 */
final class DuplicateEventFilter {

    private static final long WINDOW_NANOS = Duration.ofSeconds(5).toNanos();
    private static final int MAX_CACHED_EVENTS = 512;
    private static final int SAMPLE_BYTES = 512;

    private final Dispatcher dispatcher;
    private final Map<Fingerprint, CachedDelivery> recent = new LinkedHashMap<>();
    private volatile long lastChainedChange = System.nanoTime() - WINDOW_NANOS;

    /**
     * Identifies a payload without retaining it, since large ones would cause full garbage collections. Its {@code
     * head} and {@code tail} contain the session id, the event name and the call id.
     */
    private record Fingerprint(int length, long checksum, String head, String tail) {

        static Fingerprint of(byte[] payload) {
            CRC32C checksum = new CRC32C();
            checksum.update(payload);
            int head = Math.min(payload.length, SAMPLE_BYTES);
            int tail = Math.min(payload.length - head, SAMPLE_BYTES);
            return new Fingerprint(
                    payload.length,
                    checksum.getValue(),
                    new String(payload, 0, head, StandardCharsets.ISO_8859_1),
                    new String(payload, payload.length - tail, tail, StandardCharsets.ISO_8859_1));
        }
    }

    /** A recent delivery. Its future completes with the response for duplicates, or empty if it has none to reuse. */
    private record CachedDelivery(
            long timeNanos,
            String firstEntry,
            Set<String> entries,
            CompletableFuture<Optional<HookCommandOutput>> duplicateResponse) {}

    DuplicateEventFilter(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    /** Dispatches {@code request}, unless the entry of a scope other than {@code scope} has just delivered it. */
    void dispatch(String scope, DispatchRequest request, Consumer<HookCommandOutput> reply) {
        // The payload must be parsed only if a change was just sent to an agent that chains its entries.
        boolean mayBeChained = System.nanoTime() - lastChainedChange < WINDOW_NANOS;
        DispatchRequest dispatchRequest = mayBeChained ? parseIfValid(request) : request;
        String entry = dispatchRequest.agent().name() + " " + scope;
        Fingerprint payload = Fingerprint.of(dispatchRequest.payload());
        CachedDelivery cached = findChained(entry, dispatchRequest).orElseGet(() -> findOrAddDelivery(entry, payload));
        Optional<HookCommandOutput> duplicateResponse =
                cached.firstEntry.equals(entry) ? Optional.empty() : cached.duplicateResponse.join();
        if (duplicateResponse.isPresent()) {
            reply.accept(duplicateResponse.get());
            return;
        }
        try {
            Outcome first = dispatcher.dispatch(dispatchRequest, outcome -> {
                if (AgentAdapter.of(outcome.agent()).supports(Capability.CHAINS_CHANGES)) {
                    expectNextEntry(cached, payload, outcome);
                }
                reply.accept(outcome.response());
            });
            cached.duplicateResponse.complete(first.calls().stream()
                    .findFirst()
                    .map(call -> call.event().envelope().raw())
                    .map(raw -> AgentAdapter.of(first.agent())
                            .encodeAnswer(first.event(), withoutText(first.answer()), raw)));
        } finally {
            cached.duplicateResponse.complete(Optional.empty()); // A waiting duplicate must always be released.
        }
    }

    /** Restarts the deduplication window, because the agent runs the next entry only after this response. */
    private void expectNextEntry(CachedDelivery cached, Fingerprint payload, Outcome outcome) {
        CachedDelivery renewed =
                new CachedDelivery(System.nanoTime(), cached.firstEntry, cached.entries, cached.duplicateResponse);
        Optional<Fingerprint> changed =
                ChainedCallKeys.computeResultKey(outcome).map(Fingerprint::of);
        synchronized (this) {
            recent.remove(payload);
            recent.put(payload, renewed);
            changed.ifPresent(next -> {
                recent.put(next, renewed);
                lastChainedChange = renewed.timeNanos;
            });
        }
    }

    private static DispatchRequest parseIfValid(DispatchRequest request) {
        try {
            return request.withParsedPayload();
        } catch (HookException _) {
            return request; // The dispatcher reports the cause.
        }
    }

    private Optional<CachedDelivery> findChained(String entry, DispatchRequest dispatchRequest) {
        if (dispatchRequest.parsedPayload() == null) {
            return Optional.empty();
        }
        Optional<Fingerprint> call =
                ChainedCallKeys.computeRequestKey(dispatchRequest).map(Fingerprint::of);
        synchronized (this) {
            return call.map(recent::get).filter(cached -> cached.entries.add(entry));
        }
    }

    private synchronized CachedDelivery findOrAddDelivery(String entry, Fingerprint payload) {
        long now = System.nanoTime();
        for (Iterator<CachedDelivery> oldest = recent.values().iterator(); oldest.hasNext(); oldest.remove()) {
            if (now - oldest.next().timeNanos < WINDOW_NANOS && recent.size() < MAX_CACHED_EVENTS) {
                break;
            }
        }
        CachedDelivery cached = recent.get(payload);
        if (cached == null || !cached.entries.add(entry)) {
            cached = new CachedDelivery(now, entry, new HashSet<>(Set.of(entry)), new CompletableFuture<>());
            recent.remove(payload);
            recent.put(payload, cached);
        }
        return cached;
    }

    /**
     * Removes user-visible text from a duplicate's response. The decision remains, since the agent may use either
     * response.
     */
    private static Answer withoutText(Answer decision) {
        Map<Answer.Field, JsonNode> fields = new EnumMap<>(Answer.Field.class);
        fields.putAll(decision.fields());
        fields.keySet()
                .removeAll(Set.of(
                        Answer.Field.SYSTEM_MESSAGE, Answer.Field.TERMINAL_SEQUENCE, Answer.Field.INITIAL_MESSAGE));
        return new Answer(decision.verdict(), decision.reason(), List.of(), fields);
    }
}
