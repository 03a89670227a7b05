package dev.hookbeans.install.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationId;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchTestSupport;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.install.internal.protection.TamperProtectionHook;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProtectionEntriesTests {

    private final HookInstallation application =
            new HookInstallation("guard", DispatchTestSupport.ISOLATED_ENVIRONMENT);

    @ParameterizedTest
    @MethodSource("dev.hookbeans.agent.AgentProfile#all")
    void tamperProtectionDoesNotWidenFailClosedEntries(AgentProfile agent) {
        List<Hook> applicationHooks =
                List.of(Hook.on(PreToolUse.class).matcher("Bash").decide(event -> PreToolUse.pass()));

        assertThat(listFailClosedMatchers(agent, TamperProtectionHook.addTo(applicationHooks, application)))
                .isEqualTo(listFailClosedMatchers(agent, applicationHooks));
    }

    private List<Matcher> listFailClosedMatchers(AgentProfile agent, List<Hook> hooks) {
        return new RelayEntryFactory(
                        application, new Target(agent, Scope.USER, Path.of("project")), false, ApplicationId.UNKNOWN)
                .createEntries(EventSubscription.of(hooks, List.of(), DispatchOptions.of("guard"))).stream()
                        .filter(HookEntry::failsClosed)
                        .map(HookEntry::matcher)
                        .toList();
    }
}
