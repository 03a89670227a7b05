package dev.hookbeans.daemon.internal;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.Answer;
import dev.hookbeans.relay.internal.RelayRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Responds to a committed entry of a different application with the same name as if that application were not
 * installed.
 */
final class ForeignEntryFilter {

    private final HookInstallation application;
    private volatile @Nullable ApplicationId installedId;

    ForeignEntryFilter(HookInstallation application) {
        this.application = application;
    }

    /**
     * Returns the response for an entry of a different application, or empty if this application's hooks handle
     * {@code request}.
     */
    Optional<HookCommandOutput> findResponse(RelayRequest request) {
        String entryId = request.fields().getOrDefault("application", "");
        if (entryId.isEmpty() || !ApplicationId.parse(entryId).conflictsWith(getInstalledId())) {
            return Optional.empty();
        }
        String event = request.fields().getOrDefault("event", "");
        String cause = "Hookbeans: this project's entries are for a different application than the "
                + application.name() + " that is installed on this machine";
        String action = " " + application.getNameConflictAction();
        Answer answer = request.fields().containsKey("guard") && entryId.endsWith(ApplicationId.REQUIRED_SUFFIX)
                ? Answer.refusal(event, cause + ", so this was refused. Tell the user." + action)
                : RelayScripts.createStartNotice(event, cause + ", so its hooks do not run." + action);
        return Optional.of(
                AgentAdapter.named(request.fields().getOrDefault("agent", "")).encodeAnswer(event, answer));
    }

    private ApplicationId getInstalledId() {
        ApplicationId id = installedId;
        if (id == null) {
            id = application.readId();
            installedId = id;
        }
        return id;
    }
}
