package dev.hookbeans.dispatch;

import dev.hookbeans.dispatch.Hook.DefinitionException;
import dev.hookbeans.dispatch.Hook.Handler;
import dev.hookbeans.dispatch.Hook.Role;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookResponse;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.Tool;
import dev.hookbeans.event.tool.ToolResponse;
import dev.hookbeans.shell.ShellScript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds and validates a hook. The final method takes the handler: a lambda of the event or tool input, and optionally
 * of the {@link HookCall}, which provides session state and the project.
 *
 * @param <A> the handler's argument type
 * @param <D> the event's decision type
 */
public final class HookBuilder<A, D extends HookResponse<D>> {

    /** A handler that also receives the {@link HookCall}. */
    @FunctionalInterface
    public interface ContextualHandler<A, R> {
        R apply(A argumentResolver, HookCall call) throws Exception;
    }

    /** A handler that returns no decision. */
    @FunctionalInterface
    public interface Observer<A> {
        void accept(A argumentResolver, HookCall call) throws Exception;
    }

    private final Definition definition;
    private final Function<HookCall, A> argumentResolver;

    HookBuilder(EventType event, Function<HookCall, A> argumentResolver) {
        this(new Definition(event), argumentResolver);
    }

    private HookBuilder(Definition definition, Function<HookCall, A> argumentResolver) {
        this.definition = definition;
        this.argumentResolver = argumentResolver;
    }

    /** Sets the name used in the journal and in messages. Hooks with equal order run in the order of their names. */
    public HookBuilder<A, D> named(String name) {
        definition.name = name;
        return this;
    }

    /** Sets the {@link Matcher}. By default it is derived from the {@link #tool} type, or matches everything. */
    public HookBuilder<A, D> matcher(String matcher) {
        definition.matcher = Matcher.of(matcher);
        return this;
    }

    /** Matches the tools of a kind, which must be one of this event's. */
    public HookBuilder<A, D> kind(EventKind kind) {
        definition.require(
                kind.event().equals(definition.event.name()),
                "handles " + definition.event.name() + ", but " + kind + " is a kind of " + kind.event() + ".",
                "Handle that event.");
        return kind.matcher().isEmpty() ? this : matcher(kind.matcher());
    }

    /** Sets the execution order. Lower values run first; by default a hook runs last. */
    public HookBuilder<A, D> order(int order) {
        definition.order = order;
        return this;
    }

    public HookBuilder<A, D> onFailure(OnFailure onFailure) {
        definition.onFailure = onFailure;
        return this;
    }

    public HookBuilder<A, D> timeout(Duration timeout) {
        definition.timeout = timeout;
        return this;
    }

    /**
     * Passes the tool's typed input to the handler, or its response if {@code type} is a {@link ToolResponse}. With
     * {@link ShellScript}, the hook receives every shell command, whichever tool or agent runs it.
     */
    public <T> HookBuilder<T, D> tool(Class<T> type) {
        definition.toolTypes.add(type);
        return new HookBuilder<>(definition, call -> call.tool(type));
    }

    public Hook decide(Handler<A, D> handler) {
        return decide((value, _) -> handler.apply(value));
    }

    public Hook decide(ContextualHandler<A, D> handler) {
        return build(Role.DECIDE, call -> handler.apply(argumentResolver.apply(call), call));
    }

    public Hook rewrite(Handler<A, PreToolUse.Rewrite> handler) {
        return rewrite((value, _) -> handler.apply(value));
    }

    public Hook rewrite(ContextualHandler<A, PreToolUse.Rewrite> handler) {
        return build(Role.REWRITE, call -> handler.apply(argumentResolver.apply(call), call));
    }

    public Hook addContext(Handler<A, Context> handler) {
        return addContext((value, _) -> handler.apply(value));
    }

    public Hook addContext(ContextualHandler<A, Context> handler) {
        return build(Role.CONTEXT, call -> handler.apply(argumentResolver.apply(call), call));
    }

    public Hook observe(Observer<A> handler) {
        return build(Role.OBSERVE, call -> {
            handler.accept(argumentResolver.apply(call), call);
            return Context.none();
        });
    }

    /** Builds a hook whose return type the compiler cannot check, such as a method found by reflection. */
    public Hook build(Role role, Handler<HookCall, ? extends HookResponse<?>> handler) {
        return definition.build(role, handler);
    }

    /** The mutable hook definition, shared with the builders that {@link #tool} returns. */
    private static final class Definition {

        private final EventType event;
        private final List<Class<?>> toolTypes = new ArrayList<>();
        private String name;
        private @Nullable Matcher matcher;
        private int order = Integer.MAX_VALUE;
        private OnFailure onFailure = OnFailure.DEFAULT;
        private @Nullable Duration timeout;

        Definition(EventType event) {
            this.event = event;
            this.name = "on" + event.name();
        }

        Hook build(Role role, Handler<HookCall, ? extends HookResponse<?>> handler) {
            String prefix = "handles " + event.name();
            boolean deniable = EventType.GUARDED.contains(event.name());
            require(
                    event.name().matches("[A-Z][A-Za-z0-9]*") && !event.name().equals("UnknownEvent"),
                    prefix + ", which is not a valid event name.",
                    "Name the event as Claude Code does, such as PreToolUse.");
            require(
                    role != Role.REWRITE || event.name().equals(EventType.PRE_TOOL_USE),
                    prefix + " but returns PreToolUse.Rewrite.",
                    "Only a PreToolUse hook can rewrite a tool's input.");
            require(
                    role != Role.CONTEXT || event.acceptsContext(),
                    prefix + " but returns Context, and that event does not accept context.",
                    "Return " + event.name() + ".Decision, or void if it only observes.");
            require(
                    deniable || event.name().equals(EventType.POST_TOOL_USE) || onFailure != OnFailure.BLOCK,
                    prefix + " with onFailure = BLOCK, but only " + EventType.GUARDED
                            + " can be denied, and only PostToolUse can withhold output.",
                    "Remove onFailure.");
            require(
                    timeout == null || timeout.toMillis() > 0,
                    "has a timeout of " + timeout + ".",
                    "Set a positive timeout.");
            boolean guard = deniable && role == Role.DECIDE;
            boolean failsClosed = onFailure == OnFailure.DEFAULT ? guard : onFailure == OnFailure.BLOCK;
            Matcher checked = resolveMatcher();
            return new Hook(
                    name,
                    event,
                    checked,
                    role,
                    order,
                    failsClosed,
                    false,
                    timeout,
                    call -> handler.apply(ShellCallRouting.adaptCall(call, event, checked)));
        }

        private Matcher resolveMatcher() {
            Matcher effectiveMatcher = matcher;
            // A typed input or response beside a ShellScript selects the tool, in either parameter order.
            toolTypes.sort(Comparator.comparing(type -> type == ShellScript.class));
            for (Class<?> type : toolTypes) {
                String takes = "takes " + type.getSimpleName();
                boolean isResponse = ToolResponse.class.isAssignableFrom(type);
                require(
                        isResponse ? event.name().equals(EventType.POST_TOOL_USE) : event.isToolEvent(),
                        takes + ", but " + event.name() + " has no tool " + (isResponse ? "response." : "input."),
                        "Take the event itself, or handle " + (isResponse ? "PostToolUse." : "PreToolUse."));
                Tool tool = type.getAnnotation(Tool.class);
                if (tool != null || type == ShellScript.class) {
                    Matcher toolMatcher = tool != null ? Matcher.of(tool.value()) : ShellCallRouting.SHELL_TOOLS;
                    effectiveMatcher = effectiveMatcher == null ? toolMatcher : effectiveMatcher;
                    require(
                            !effectiveMatcher.matchesAll()
                                    && effectiveMatcher.names().stream().allMatch(toolMatcher::matches),
                            takes + ", which is for " + toolMatcher + ", but also matches other tools: '"
                                    + effectiveMatcher + "'.",
                            "Narrow the matcher, or take a record of your own with the fields that they share.");
                }
            }
            require(
                    effectiveMatcher != null || toolTypes.isEmpty(),
                    "takes a record that names no tool.",
                    "Give the hook a matcher, or annotate the record with @Tool.");
            if (effectiveMatcher == null || effectiveMatcher.matchesAll()) {
                return Matcher.ALL;
            }
            require(
                    effectiveMatcher.isValid(),
                    "has the matcher '" + effectiveMatcher
                            + "', which the agent cannot compile, so it would never run.",
                    "Use names joined by |, or a JavaScript regular expression.");
            require(
                    !event.isToolEvent() || !effectiveMatcher.toString().matches("\\w+\\([^|?]*\\)"),
                    "has the matcher '" + effectiveMatcher
                            + "', which is a permission rule and matches no tool's name.",
                    "Match the tool alone, and test its input in the hook.");
            require(
                    event.matchedField().isPresent() || !EventType.known().contains(event),
                    "has a matcher, but the agent ignores matchers on " + event.name() + ".",
                    "Remove the matcher, and test the event in the hook.");
            return effectiveMatcher;
        }

        private void require(boolean condition, String problem, String action) {
            if (!condition) {
                throw new DefinitionException(name + " " + problem, action);
            }
        }
    }
}
