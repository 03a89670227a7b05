package dev.hookbeans.acceptance;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginBuilder;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;

/** A process that installs hooks, edits settings and writes a plugin, alternating between two versions until killed. */
record EditLoopProcess(Path project, UserEnvironment environment) {

    public static void main(String[] args) {
        EditLoopProcess editor = new EditLoopProcess(Path.of("").toAbsolutePath(), UserEnvironment.system());
        for (int iteration = 0; iteration < 10_000; iteration++) {
            editor.writeVersion(iteration % 2);
            System.out.println("written");
        }
    }

    void writeVersion(int version) {
        ApplicationInstaller installer = new ApplicationInstaller(new HookInstallation("guard", environment));
        List<Target> local = List.of(new Target(AgentProfile.named("claude"), Scope.LOCAL, project));
        List<EventSubscription> subscriptions = List.of(new EventSubscription("PreToolUse", "Bash", true, 10));
        ApplicationDescriptor.LaunchOptions launch = ApplicationDescriptor.LaunchOptions.of(List.of(), List.of());
        if (version == 0) {
            installer.uninstall(local);
        } else {
            installer.install(
                    new ApplicationDescriptor("guard", "Main", project, launch, subscriptions, List.of()),
                    local,
                    false);
        }

        String text = Integer.toString(version).repeat(20_000 + version);
        JsonDocument.read(project.resolve(".claude/settings.json"))
                .edit()
                .set("/env/TEXT", text)
                .plan()
                .apply(environment);

        PluginBuilder plugin = Plugin.named("tools").version("1.0." + version).description("Tools");
        plugin.file("only-in-" + version + ".txt", text);
        for (String name : List.of("a", "b", "c")) {
            plugin.file("data/" + name + ".txt", text);
        }
        plugin.build().overwrite(project.resolve("plugin")).apply(environment);
    }
}
