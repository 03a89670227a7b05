package dev.hookbeans.command.internal;

import dev.hookbeans.autoconfigure.HookbeansProperties;
import dev.hookbeans.beans.internal.ProjectBeanScope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.DaemonLifecycle;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.PublishedRelayServer;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.install.internal.EntryUpdater;
import dev.hookbeans.install.internal.HealthNotifier;
import dev.hookbeans.relay.internal.RelayEndpoint;
import dev.hookbeans.relay.internal.RelayServer;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine.Command;

/** {@code hooks serve}: runs the relay server, as the daemon or in the foreground. */
@Command(name = "serve", description = "Runs the listener in the foreground. A relay starts one by itself when needed.")
final class ServeCommand extends Subcommand {

    @Override
    public Integer call() {
        HookInstallation application = getParent().getInstallation();
        Optional<DaemonLifecycle> daemon = DaemonLifecycle.of(application);
        if (daemon.filter(DaemonLifecycle::startUpdatedJar).isPresent()) {
            return 0;
        }
        if (daemon.isEmpty()
                && nameOption.name != null
                && !getParent().createSelector().mayRegisterAs(application)) {
            throw new IllegalStateException("The name " + application.name() + " belongs to another application.");
        }
        RelayServer.preload(application.environment());
        ConfigurableApplicationContext context = startContext(daemon);
        Dispatcher dispatcher = context.getBean(Dispatcher.class);
        HealthNotifier notifier = daemon.map(
                        lifecycle -> new HealthNotifier(application.name(), lifecycle::getProblems))
                .orElseGet(() -> new HealthNotifier(application));
        dispatcher.addNoticeSource(notifier::findNotices);
        PublishedRelayServer server = daemon.map(lifecycle -> activateDaemon(lifecycle, context))
                .orElseGet(() -> new PublishedRelayServer(application, dispatcher));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            context.close();
        }));
        getOut().println(Instant.now() + " " + application.name() + " is listening (" + server.getEndpoint() + ").");
        daemon.ifPresentOrElse(
                lifecycle -> lifecycle.serve(
                        server,
                        dispatcher,
                        context.getBean(HookbeansProperties.class).listener().idleTimeout()),
                server::await);
        return 0;
    }

    /**
     * Starts the application context. A daemon without hooks fails to start, since activating it would remove every
     * entry.
     */
    private ConfigurableApplicationContext startContext(Optional<DaemonLifecycle> daemon) {
        try {
            HostApplicationLauncher launcher = getParent().getLauncher();
            ConfigurableApplicationContext context =
                    launcher.start(Map.of("hookbeansProjects", new ProjectBeanScope(null)));
            daemon.ifPresent(_ -> launcher.requireHooks(context));
            return context;
        } catch (RuntimeException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            daemon.ifPresent(
                    lifecycle -> lifecycle.recordStartFailure(Objects.toString(cause.getMessage(), cause.toString())));
            throw e;
        }
    }

    private PublishedRelayServer activateDaemon(DaemonLifecycle daemon, ConfigurableApplicationContext context) {
        HookInstallation application = getParent().getInstallation();
        Dispatcher dispatcher = context.getBean(Dispatcher.class);
        ApplicationDescriptor previous = daemon.getRegistration();
        daemon.activateBuild(getParent()
                .getLauncher()
                .createDescriptor(context, daemon.getRegistration().jar()));
        HealthNotifier.recordRemovedGuards(application, previous, daemon.getRegistration());
        EntryUpdater entries = new EntryUpdater(application, daemon.getRegistration());
        entries.updateRecordedTargets();
        return new PublishedRelayServer(application, dispatcher, request -> {
            entries.recordProjectOf(request);
            // The relay's timeout exceeds that of the slowest hook by this much.
            Optional<RelayEndpoint> successor =
                    daemon.findSuccessor(request, dispatcher.options().timeout());
            if (successor.isEmpty() && daemon.isLatestKnownBuild()) {
                entries.updateProjectOf(request);
            }
            return successor;
        });
    }
}
