package dev.hookbeans.command.internal;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.dispatch.OneShot;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/**
 * {@code hooks run}: handles one event from standard input. The agent treats exit code 2 as a block, so this command
 * never uses it for its own errors.
 */
@Command(name = "run", description = "Answers one event from standard input.", exitCodeOnInvalidInput = 1)
final class RunCommand extends Subcommand {

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "Default: claude, or the agent that the payload shows.",
            converter = AgentProfileConverter.class)
    AgentProfile agent = AgentProfile.named("claude");

    static final class AgentProfileConverter implements ITypeConverter<AgentProfile> {
        @Override
        public AgentProfile convert(String name) {
            return AgentProfile.named(name);
        }
    }

    /** Selects the installation whose off flag, properties and state apply. The hooks always come from this jar. */
    @Override
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectMatchingOrDefault();
    }

    @Override
    public Integer call() {
        try {
            getParent().getLauncher();
        } catch (RuntimeException e) {
            System.err.println("Hookbeans: " + e.getMessage());
            return dispatchWithHooks(getParent().createSelector().getDefault(), createFailingHooks(null));
        }
        if (getParent().getInstallation().isOff()) {
            return dispatchWithHooks(getParent().getInstallation(), List.of());
        }
        ConfigurableApplicationContext context;
        try {
            context = getParent().getLauncher().start(Map.of());
        } catch (IllegalStateException _) {
            return dispatchWithHooks(
                    getParent().getInstallation(),
                    createFailingHooks(
                            getParent().getInstallation().readRegistration().orElse(null)));
        }
        try (context) {
            return dispatchInput(context.getBean(Dispatcher.class), getParent().getInstallation());
        }
    }

    /**
     * Returns substitute hooks that fail with the failure policy of the registered ones. If {@code registration} is
     * null, any call is treated as guarded.
     */
    private List<Hook> createFailingHooks(@Nullable ApplicationDescriptor registration) {
        List<EventSubscription> subscriptions = Optional.ofNullable(registration)
                .map(stored -> stored.routes())
                .orElseGet(() -> EventType.known().stream()
                        .map(event ->
                                new EventSubscription(event.name(), "", EventType.GUARDED.contains(event.name()), 0))
                        .toList());
        return subscriptions.stream()
                .map(subscription -> Hook.on(subscription.event())
                        .named(registration == null ? "application" : registration.name())
                        .matcher(subscription.matcher())
                        .onFailure(subscription.guarded() ? OnFailure.BLOCK : OnFailure.DEFAULT)
                        .build(subscription.guarded() ? Hook.Role.DECIDE : Hook.Role.OBSERVE, call -> {
                            throw new HookException(HookException.Kind.HANDLER, "the application did not start");
                        }))
                .toList();
    }

    private int dispatchWithHooks(HookInstallation application, List<Hook> hooks) {
        DispatchOptions options = DispatchOptions.of(application.name())
                .withRecoveryInstructions(application.getRecoveryInstructions(ApplicationIdentity.findJar()));
        try (Store store = Store.in(application.environment().stateDir());
                Dispatcher dispatcher = new Dispatcher(hooks, store, options)) {
            return dispatchInput(dispatcher, application);
        }
    }

    private int dispatchInput(Dispatcher dispatcher, HookInstallation application) {
        return OneShot.run(
                        dispatcher,
                        agent,
                        application.environment(),
                        System.in,
                        getParent().getStdout(),
                        System.err)
                .exitCode();
    }
}
