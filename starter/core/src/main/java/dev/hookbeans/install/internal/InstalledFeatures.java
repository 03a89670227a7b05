package dev.hookbeans.install.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import java.nio.file.Path;
import java.util.List;

/** Determines whether the hooks of a feature module run in a project. */
public final class InstalledFeatures {

    private InstalledFeatures() {}

    /** Returns whether an application with a hook named {@code hookNamePrefix...} has entries for any agent. */
    public static boolean isInstalled(String hookNamePrefix, Path project, UserEnvironment environment) {
        return !listApplications(hookNamePrefix, project, environment).isEmpty();
    }

    /** Returns the applications for which {@link #isInstalled} holds. */
    public static List<ApplicationDescriptor> listApplications(
            String hookNamePrefix, Path project, UserEnvironment environment) {
        return HookInstallation.listRegistered(environment).stream()
                .filter(application -> application.readRegistration().stream()
                        .flatMap(registration -> registration.hooks().stream())
                        .anyMatch(hook -> hook.name().startsWith(hookNamePrefix)))
                .filter(application -> AgentProfile.all().stream()
                        .anyMatch(agent -> !InstallStatus.of(application, agent, project)
                                .places()
                                .isEmpty()))
                .flatMap(application -> application.readRegistration().stream())
                .toList();
    }
}
