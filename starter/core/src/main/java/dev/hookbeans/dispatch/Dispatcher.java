package dev.hookbeans.dispatch;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.internal.AdaptedResult;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.agent.internal.DecodedPayload;
import dev.hookbeans.dispatch.Hook.Role;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventMetadata;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PermissionRequest;
import dev.hookbeans.event.internal.WithheldOutput;
import dev.hookbeans.internal.LocaleDiagnostics;
import dev.hookbeans.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Decodes an event, runs the matching hooks and merges their decisions. It is thread-safe, and reports a failure in the
 * result instead of throwing.
 */
public final class Dispatcher implements AutoCloseable {

    /** The execution order. Rewrites run first, so that every guard evaluates the final input. */
    private static final Comparator<Hook> RUN_ORDER = Comparator.comparing((Hook hook) -> hook.role() != Role.REWRITE)
            .thenComparingInt(Hook::order)
            .thenComparing(Hook::name);

    private final List<Hook> hooks;
    private final HookIndex index;
    private final DispatchOptions options;
    private final Store store;
    private final JournalRecorder recorder;
    private final HookExecutor executor;
    private final UserNotices notices;
    private final HookEvents events;
    private final InterceptorChain interceptors;

    /** Creates a dispatcher. The caller remains responsible for closing {@code store}. */
    public Dispatcher(Collection<Hook> hooks, Store store, DispatchOptions options) {
        this(hooks, store, options, new HookEvents());
    }

    /** Creates a dispatcher that publishes to {@code events}, which the hooks may already have subscribed to. */
    public Dispatcher(Collection<Hook> hooks, Store store, DispatchOptions options, HookEvents events) {
        this(
                hooks,
                store,
                options,
                events,
                new HookExecutor(),
                new UserNotices(options.application(), store.sessions()),
                new InterceptorChain(List.of()));
    }

    private Dispatcher(
            Collection<Hook> hooks,
            Store store,
            DispatchOptions options,
            HookEvents events,
            HookExecutor executor,
            UserNotices notices,
            InterceptorChain interceptors) {
        this.interceptors = interceptors;
        this.executor = executor;
        this.notices = notices;
        this.events = events;
        this.hooks = hooks.stream().sorted(RUN_ORDER).toList();
        this.index = new HookIndex(this.hooks);
        this.options = options;
        this.store = store;
        this.recorder = new JournalRecorder(options.application(), store.journal());
    }

    /** A dispatcher of {@code hooks} that shares everything else with this one. Closing either closes both. */
    public Dispatcher withHooks(Collection<Hook> hooks) {
        return new Dispatcher(hooks, store, options, events, executor, notices, interceptors);
    }

    /** As {@link #withHooks}, with {@code interceptors} in place of this dispatcher's. The first is outermost. */
    public Dispatcher withInterceptors(List<HookInterceptor> interceptors) {
        return new Dispatcher(hooks, store, options, events, executor, notices, new InterceptorChain(interceptors));
    }

    /** The interceptors that were passed to {@link #withInterceptors}. */
    public List<HookInterceptor> interceptors() {
        return interceptors.getCustomInterceptors();
    }

    /** Calls {@code source} for each event whose response can carry a message to the user, and adds its messages. */
    public void addNoticeSource(Function<HookCall, List<String>> source) {
        notices.addSource(source);
    }

    /** The hooks, in execution order. */
    public List<Hook> hooks() {
        return hooks;
    }

    public DispatchOptions options() {
        return options;
    }

    public HookEvents events() {
        return events;
    }

    /** Whether a hook has exhausted its threads or the heap, so that only a new process can run it again. */
    public boolean hasStuckHook() {
        return executor.hasStuckHook();
    }

    public Outcome dispatch(DispatchRequest request) {
        return dispatch(request, _ -> {});
    }

    /** Passes the outcome to {@code reply} before recording and publishing it, so that neither delays the agent. */
    public Outcome dispatch(DispatchRequest request, Consumer<Outcome> reply) {
        return publishOutcome(request, evaluateRequest(request), reply);
    }

    /** Handles a request whose payload could not be read from its stream because of {@code cause}. */
    Outcome dispatchUnread(DispatchRequest request, HookException cause, Consumer<Outcome> reply) {
        return publishOutcome(
                request,
                handleUnreadableInput(
                        AgentAdapter.of(request.agent()), request, MissingNode.getInstance(), cause, System.nanoTime()),
                reply);
    }

    private Outcome publishOutcome(DispatchRequest request, Outcome outcome, Consumer<Outcome> reply) {
        try {
            reply.accept(outcome);
        } finally {
            recorder.record(request, outcome);
            events.publish(outcome);
        }
        return outcome;
    }

    private Outcome evaluateRequest(DispatchRequest request) {
        long startNanos = System.nanoTime();
        AgentAdapter agent = AgentAdapter.of(request.agent());
        JsonNode decodedEvent = MissingNode.getInstance();
        try {
            ObjectNode raw = request.readPayload();
            agent = agent.resolveSender(raw);
            DecodedPayload decoded = agent.decodePayload(raw, request.event(), request.environment());
            String entryEvent = request.event();
            if (entryEvent != null
                    && EventType.GUARDED.contains(entryEvent)
                    && !EventType.known().contains(EventType.named(decoded.event()))) {
                throw new HookException(Kind.INVALID_FIELD, "the input does not name the event " + entryEvent);
            }
            decodedEvent = decoded.events().size() == 1 ? decoded.events().getFirst() : decodedEvent;
            return evaluatePayload(agent, decoded, request, startNanos);
        } catch (HookException e) {
            return handleUnreadableInput(agent, request, decodedEvent, e, startNanos);
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            String message = "handling the input threw " + e.getClass().getName() + LocaleDiagnostics.getLocaleHint(e);
            return handleUnreadableInput(
                    agent, request, decodedEvent, new HookException(Kind.READ, message, e), startNanos);
        }
    }

    /** Runs the hooks. The events of one payload, such as the files of a patch, share one deadline and one response. */
    private Outcome evaluatePayload(
            AgentAdapter agent, DecodedPayload decoded, DispatchRequest request, long startNanos) {
        String event = decoded.event();
        List<HookCall> calls = new ArrayList<>(1);
        List<HookExecution> executions = new ArrayList<>();
        List<Answer> decisions = new ArrayList<>(1);
        for (ObjectNode json : decoded.events()) {
            EventMetadata metadata = new EventMetadata(agent.name(), resolveToolName(event, json), decoded.raw());
            HookCall call = new HookCall(
                    metadata.toEvent(),
                    request.environment(),
                    request.caller(),
                    options.application(),
                    store.sessions());
            List<HookExecution> eventExecutions = new ArrayList<>();
            Answer decision = interceptors.invokeEvent(call, () -> {
                List<HookExecution> results = runHooks(
                        findMatchingHooks(event, metadata.json()),
                        call,
                        calls.isEmpty() ? System.nanoTime() : startNanos);
                eventExecutions.addAll(results);
                return mergeDecisions(results);
            });
            if (eventExecutions.stream().anyMatch(execution -> execution.hook().role() == Role.DECIDE)) {
                decision = StopBlockLimiter.apply(decision, call, options.stopBlockLimit());
            }
            calls.add(call);
            executions.addAll(eventExecutions);
            decisions.add(decision);
        }
        AdaptedResult adapted = agent.adaptAnswers(decoded, decisions);
        List<String> messages = calls.isEmpty() ? List.of() : notices.collect(calls.getFirst(), executions);
        Answer sent = adapted.answer();
        if (!messages.isEmpty()) {
            decisions.set(0, decisions.getFirst().and(toNotice(agent, event, String.join("\n", messages))));
            sent = agent.adaptAnswers(decoded, decisions).answer();
        }
        HookCommandOutput response = agent.encodeAnswer(event, sent, decoded.raw());
        return new Outcome(
                agent,
                event,
                calls,
                null,
                executions,
                adapted.answer(),
                adapted.notes(),
                response,
                getElapsedTime(startNanos));
    }

    /**
     * Wraps {@code message} as a system message or, if the agent shows none, as context. Never as context at a stop,
     * where that would continue the turn.
     */
    private static Answer toNotice(AgentAdapter agent, String event, String message) {
        return agent.supports(Capability.SYSTEM_MESSAGE)
                        || !EventType.named(event).acceptsContext()
                ? Answer.PASS.with(Field.SYSTEM_MESSAGE, message)
                : Answer.PASS.withContext("Tell the user: " + message);
    }

    /** Resolves an ambiguous tool name to the candidate that matches the most hooks, so that it bypasses no guard. */
    private ObjectNode resolveToolName(String event, ObjectNode json) {
        if (!json.has(DecodedPayload.POSSIBLE_TOOL_NAMES)) {
            return json;
        }
        return json.path(DecodedPayload.POSSIBLE_TOOL_NAMES)
                .valueStream()
                .map(name -> json.objectNode().setAll(json).set("tool_name", name))
                .max(Comparator.comparingInt(
                        candidate -> findMatchingHooks(event, candidate).size()))
                .orElse(json);
    }

    /**
     * Runs {@code matchingHooks}. If they allow a permission request with a changed input, also runs the guards that
     * have not evaluated that input.
     */
    private List<HookExecution> runHooks(List<Hook> matchingHooks, HookCall call, long startNanos) {
        if (!(call.event() instanceof PermissionRequest)) {
            return new HookExecutionChain(matchingHooks, call, options, executor, interceptors).run(startNanos);
        }
        List<HookExecution> executions = new ArrayList<>(
                new HookExecutionChain(matchingHooks, call, options, executor, interceptors).run(startNanos));
        Answer decision = mergeDecisions(executions);
        JsonNode changed = decision.fields().get(Field.UPDATED_INPUT);
        if (decision.verdict() == DecisionType.ALLOW && changed != null) {
            EventMetadata metadata = call.event().envelope().with("tool_input", changed);
            // The guards of PreToolUse, and those that ran before the last change, have not seen this input.
            List<Hook> earlier = executions.stream()
                    .takeWhile(execution ->
                            !changed.equals(execution.answer().fields().get(Field.UPDATED_INPUT)))
                    .map(HookExecution::hook)
                    .toList();
            EventMetadata beforeTool = metadata.with("hook_event_name", StringNode.valueOf(EventType.PRE_TOOL_USE));
            executions.addAll(reevaluateGuards(earlier, call.withEvent(metadata.toEvent())));
            executions.addAll(reevaluateGuards(
                    findMatchingHooks(EventType.PRE_TOOL_USE, beforeTool.json()),
                    call.withEvent(beforeTool.toEvent())));
        }
        return List.copyOf(executions);
    }

    /**
     * Runs the guards again on a changed input, and returns their denials. The user cannot be asked at this point, so
     * any decision stricter than allow becomes a denial.
     */
    private List<HookExecution> reevaluateGuards(List<Hook> candidates, HookCall call) {
        List<Hook> guards = candidates.stream().filter(Hook::isGuard).toList();
        return new HookExecutionChain(guards, call, options, executor, interceptors)
                .run(System.nanoTime()).stream()
                        .filter(execution -> execution.answer().verdict().compareTo(DecisionType.ALLOW) > 0)
                        .map(execution -> new HookExecution(
                                execution.hook(),
                                Answer.of(DecisionType.DENY, execution.answer().reason()),
                                null,
                                execution.failure(),
                                execution.time()))
                        .toList();
    }

    /** Denies an unreadable event if a fail-closed hook may match it, based on the fields that could be read. */
    private Outcome handleUnreadableInput(
            AgentAdapter agent, DispatchRequest request, JsonNode decodedEvent, HookException cause, long startNanos) {
        String eventName = request.event() != null
                ? request.event()
                : UnreadableInput.findEventName(agent, decodedEvent, request.payload());
        String guarded = (eventName == null ? EventType.GUARDED : List.of(eventName))
                .stream()
                        .filter(event -> request.mayBeGuarded()
                                && EventType.GUARDED.contains(event)
                                && findMatchingHooks(event, decodedEvent).stream()
                                        .anyMatch(Hook::failsClosed))
                        .findFirst()
                        .orElse(null);
        String event = guarded != null ? guarded : eventName != null ? eventName : "unreadable";
        Answer decision = guarded == null
                ? reportSkippedHooks(
                        event,
                        decodedEvent.isMissingNode() ? UnreadableInput.decodeNames(agent, request) : decodedEvent,
                        cause)
                : Answer.refusal(event, options.formatDenialReason("" + cause.getMessage()));
        return new Outcome(
                agent,
                event,
                List.of(),
                cause,
                List.of(),
                decision,
                List.of(),
                agent.encodeAnswer(event, decision),
                getElapsedTime(startNanos));
    }

    /** Reports the hooks that were skipped, and withholds a tool output that one of them could have redacted. */
    private Answer reportSkippedHooks(String event, JsonNode partial, HookException cause) {
        List<Hook> skipped = findMatchingHooks(event, partial);
        if (skipped.isEmpty()) {
            return Answer.PASS;
        }
        String message = "Hookbeans (" + options.application() + "): "
                + skipped.stream().map(Hook::name).collect(Collectors.joining(", ")) + " did not run, because "
                + cause.getMessage() + ".";
        String tool = partial.path("tool_name").asString("");
        if (event.equals(EventType.POST_TOOL_USE)
                && skipped.stream()
                        .anyMatch(hook -> hook.failsClosed() || (hook.role() == Role.DECIDE && !hook.reportOnly()))) {
            return WithheldOutput.createAnswer(tool, message);
        }
        return Answer.PASS.with(Field.SYSTEM_MESSAGE, message);
    }

    private List<Hook> findMatchingHooks(String event, JsonNode payload) {
        return index.findMatching(event, payload);
    }

    private static Answer mergeDecisions(List<HookExecution> executions) {
        return executions.stream().map(HookExecution::answer).reduce(Answer.PASS, Answer::and);
    }

    /** Returns the time since {@code nanos}, an earlier value of {@link System#nanoTime}. */
    private static Duration getElapsedTime(long nanos) {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }

    @Override
    public void close() {
        events.drain(Duration.ofSeconds(2));
        executor.close();
    }
}
