package dev.hookbeans.daemon.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.relay.internal.EventSubscription;
import java.nio.file.Path;
import java.util.List;

/**
 * The registration that {@code hooks install} stores: what is needed to start, display and install an application while
 * it is not running.
 *
 * @param jar the jar that the user builds; the application runs from a copy of it
 * @param routes the events that agents must send
 * @param hooks in execution order
 */
public record ApplicationDescriptor(
        String name,
        String mainClass,
        Path jar,
        LaunchOptions launch,
        List<EventSubscription> routes,
        List<HookDescriptor> hooks) {

    /**
     * How the relay starts the application.
     *
     * @param variables names of the environment variables that it inherits from the agent, in addition to the defaults
     */
    public record LaunchOptions(Path java, List<String> jvmOptions, List<String> variables) {

        /** Creates options that use this JVM's {@code java} executable. */
        public static LaunchOptions of(List<String> jvmOptions, List<String> variables) {
            return new LaunchOptions(Path.of(System.getProperty("java.home"), "bin", "java"), jvmOptions, variables);
        }
    }

    /** The stored metadata of a {@link Hook}. */
    public record HookDescriptor(
            String name, String event, String matcher, Hook.Role role, int order, boolean failsClosed) {

        public static HookDescriptor of(Hook hook) {
            return new HookDescriptor(
                    hook.name(),
                    hook.event().name(),
                    hook.matcher().toString(),
                    hook.role(),
                    hook.order(),
                    hook.failsClosed());
        }

        private Class<?> getResponseType() {
            return switch (role) {
                case DECIDE -> EventType.named(event).decisionClass();
                case REWRITE -> PreToolUse.Rewrite.class;
                case CONTEXT -> Context.class;
                case OBSERVE -> void.class;
            };
        }
    }

    /** Returns one message for each limitation of {@code agent} that affects one of the hooks. */
    public List<String> getLimitations(AgentProfile agent) {
        return hooks.stream()
                .flatMap(
                        hook -> AgentAdapter.of(agent)
                                .findLimitations(hook.event(), Matcher.of(hook.matcher()), hook.getResponseType())
                                .stream()
                                .map(limitation -> formatHookLabel(hook) + ": " + limitation))
                .distinct()
                .toList();
    }

    /** Adds the event to the name of a method that also handles other events. */
    private String formatHookLabel(HookDescriptor hook) {
        boolean hasOtherEvents = hooks.stream()
                .anyMatch(other ->
                        other.name().equals(hook.name()) && !other.event().equals(hook.event()));
        return hasOtherEvents ? hook.name() + " on " + hook.event() : hook.name();
    }

    /** Formats a {@code hooks} command line of this application, for use in messages. */
    public String formatCommandLine(String arguments) {
        return formatCommand(jar, name, arguments);
    }

    ApplicationDescriptor withJar(Path otherJar) {
        return new ApplicationDescriptor(name, mainClass, otherJar, launch, routes, hooks);
    }

    static String formatCommand(Path jar, String name, String arguments) {
        return "java -jar " + POSIX.quote(jar) + " hooks " + arguments + " --name " + name;
    }
}
