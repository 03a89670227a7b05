package dev.hookbeans.autoconfigure;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.HealthProblem;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Computes the Actuator health. A supervisor may restart a host that is DOWN, so only stuck hooks cause that status.
 */
record HookHealthProbe(Dispatcher dispatcher, HookInstallation application) {

    String getStatus() {
        return dispatcher.hasStuckHook() ? "DOWN" : "UP";
    }

    Map<String, Object> getDetails() {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("application", application.name());
        details.put("hooks", dispatcher.hooks().size());
        details.put("off", application.isOff());
        if (application.readRegistration().isPresent()) { // A policy server has no registration.
            details.put(
                    "problems",
                    ApplicationHealth.findGeneralProblems(application).stream()
                            .map(HealthProblem::toString)
                            .toList());
        }
        if (dispatcher.hasStuckHook()) {
            details.put("error", "A hook has hung so often that it is no longer called. The log names it.");
        }
        return details;
    }
}
