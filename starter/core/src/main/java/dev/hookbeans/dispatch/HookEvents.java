package dev.hookbeans.dispatch;

import dev.hookbeans.Limits;
import dev.hookbeans.event.EventMetadata;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.DaemonExecutors;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Publishes each event after its response has been sent. Each subscriber receives events in order on a separate thread.
 * Events are dropped for a subscriber whose queue is full, so that it never delays a response.
 */
public final class HookEvents {

    private static final System.Logger LOG = System.getLogger(HookEvents.class.getName());

    private final Executor executor = DaemonExecutors.newCachedPool("hookbeans-subscriber");
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final LongAdder droppedCount = new LongAdder();

    /** Receives the events of one type, or all with {@code HookEvent.class}, until the subscription is closed. */
    public <E extends HookEvent> Subscription subscribe(Class<E> type, Consumer<? super E> subscriber) {
        return add(new Subscription(
                queued -> type.isInstance(queued.call().event()),
                queued -> subscriber.accept(type.cast(queued.call().event()))));
    }

    /** Receives the outcome of each event, with the decision and duration of each hook. */
    public Subscription subscribeToOutcomes(Consumer<Outcome> subscriber) {
        return add(new Subscription(
                queued -> queued.outcome() != null
                        && queued.call().equals(queued.outcome().call()),
                queued -> subscriber.accept(Objects.requireNonNull(queued.outcome()))));
    }

    private Subscription add(Subscription subscription) {
        subscriptions.add(subscription);
        return subscription;
    }

    /** The number of events that were dropped because a subscriber's queue was full. */
    public long dropped() {
        return droppedCount.sum();
    }

    /**
     * Waits until the subscribers have handled all published events. Returns false if {@code timeout} expires first.
     */
    public boolean awaitSubscribers(Duration timeout) {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        while (subscriptions.stream().anyMatch(Subscription::isBusy)) {
            if (System.nanoTime() - deadlineNanos > 0) {
                return false;
            }
            LockSupport.parkNanos(200_000);
        }
        return true;
    }

    /**
     * Publishes a custom event, with the session and project of {@code cause}. Subscribers receive it as an
     * {@link dev.hookbeans.event.UnknownEvent} or, if {@code name} is that of a known event, as its record. No hook
     * runs, and nothing is written to the journal.
     *
     * @param fields the event's own fields
     * @throws dev.hookbeans.event.HookException if {@code fields} lacks a field that the known event requires
     */
    public void publish(HookCall cause, String name, Map<String, ?> fields) {
        EventMetadata source = cause.event().envelope();
        ObjectNode json =
                source.json().objectNode().setAll(source.json()).retain("session_id", "cwd", "transcript_path");
        json.setAll((ObjectNode) EventCodec.toTree(fields)).put("hook_event_name", name);
        QueuedEvent queued =
                new QueuedEvent(cause.withEvent(new EventMetadata(source.agent(), json, json).toEvent()), null);
        subscriptions.forEach(subscription -> subscription.offer(queued));
    }

    void publish(Outcome outcome) {
        for (HookCall call : outcome.calls()) {
            subscriptions.forEach(subscription -> subscription.offer(new QueuedEvent(call, outcome)));
        }
    }

    /** Closes every subscription, and waits up to {@code timeout} for the queued events to be handled. */
    void drain(Duration timeout) {
        CompletableFuture<?>[] ends = subscriptions.stream()
                .map(subscription -> subscription.finished)
                .toArray(CompletableFuture<?>[]::new);
        subscriptions.forEach(Subscription::close);
        CompletableFuture.allOf(ends)
                .thenApply(_ -> true)
                .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private record QueuedEvent(HookCall call, @Nullable Outcome outcome) {}

    /** A subscription, which receives events until it is closed. */
    public final class Subscription implements AutoCloseable {

        private final Predicate<QueuedEvent> filter;
        private final SubmissionPublisher<QueuedEvent> queue;
        private final CompletableFuture<?> finished;
        private final AtomicLong handledCount = new AtomicLong();
        private long acceptedCount;

        private Subscription(Predicate<QueuedEvent> filter, Consumer<QueuedEvent> subscriber) {
            this.filter = filter;
            this.queue = new SubmissionPublisher<>(executor, Limits.SUBSCRIBER_BACKLOG);
            this.finished = queue.consume(queued -> {
                HookCall call = queued.call();
                try {
                    call.callAsCurrent(() -> {
                        subscriber.accept(queued);
                        return true;
                    });
                } catch (Throwable thrown) { // An uncaught exception would end the subscription.
                    LOG.log(
                            Level.WARNING,
                            "A subscriber to " + call.event().eventName() + " threw "
                                    + StackTraceFormatter.format(thrown));
                } finally {
                    handledCount.incrementAndGet();
                }
            });
        }

        private synchronized void offer(QueuedEvent queued) {
            if (!filter.test(queued) || queue.isClosed()) {
                return;
            }
            if (queue.offer(queued, null) < 0) {
                droppedCount.increment();
            } else {
                acceptedCount++;
            }
        }

        private synchronized boolean isBusy() {
            return handledCount.get() < acceptedCount;
        }

        @Override
        public synchronized void close() {
            subscriptions.remove(this);
            queue.close();
        }
    }
}
