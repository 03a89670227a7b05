package dev.hookbeans.install.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationInstallerTests {

    private static final ApplicationDescriptor GUARD = createRegistration(
            new EventSubscription("PreToolUse", "Bash", true, 23), new EventSubscription("Stop", "", false, 23));

    private UserEnvironment environment;
    private List<Target> targets;
    private ApplicationInstaller installer;
    private Path file;

    @BeforeEach
    void createProject(@TempDir Path directory) throws IOException {
        environment = UserEnvironment.isolated(directory.resolve("home"));
        Path project = Files.createDirectory(directory.resolve("project"));
        targets = List.of(new Target(AgentProfile.named("claude"), Scope.LOCAL, project));
        installer = new ApplicationInstaller(new HookInstallation("guard", environment));
        file = project.resolve(".claude/settings.local.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                "{}",
                "{ }\n",
                "\uFEFF{\r\n\t\"model\" : \"é\\u00e9\",\r\n\t\"n\": 1.10\r\n}",
                "{\"hooks\":{}}",
                "{\n    \"hooks\": {\n        \"Stop\": [],\n        \"Setup\": []\n    }\n}\n",
                "{\"hooks\":{\"PreToolUse\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"mine\"}]}]},\"env\":{}}"
            })
    void installIsIdempotentAndUninstallRestoresBytes(String original) throws IOException {
        write(original);
        ApplicationInstaller other = new ApplicationInstaller(new HookInstallation("guard2", environment));

        installer.install(GUARD, targets, false);
        other.install(GUARD, targets, false);

        assertThat(installer.listInstalledEvents(targets.getFirst())).containsExactlyInAnyOrder("PreToolUse", "Stop");
        assertThat(installer.planInstall(GUARD, targets, false).isEmpty()).isTrue();
        installer.uninstall(targets);
        assertThat(other.listInstalledEvents(targets.getFirst())).hasSize(2);
        other.uninstall(targets);
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void uninstallRemovesCreatedDirectory() {
        installer.install(GUARD, targets, false);
        installer.uninstall(targets);

        assertThat(file.getParent()).doesNotExist();
    }

    @Test
    void reinstallReplacesMarkedEntriesAndPreservesOthers() throws IOException {
        installer.install(GUARD, targets, false);
        JsonDocument.read(file)
                .edit()
                .append("/hooks/Stop/0/hooks", Map.of("type", "command", "command", "mine"))
                .plan()
                .apply(environment);
        ApplicationDescriptor changed = createRegistration(new EventSubscription("PreToolUse", "Bash|Write", true, 23));
        assertThat(installer.hasOutdatedEntries(changed, targets.getFirst())).isTrue();

        installer.install(changed, targets, false);

        assertThat(Files.readString(file)).containsOnlyOnce("hookbeans:guard").contains("Bash|Write", "mine");
    }

    @Test
    void preservesSymbolicLinkAndPermissions() throws IOException {
        Path dotfile = Files.writeString(file.getParent().resolveSibling("dotfile.json"), "{}\n");
        Files.setPosixFilePermissions(dotfile, PosixFilePermissions.fromString("rw-r-----"));
        Files.createDirectories(file.getParent());
        Files.createSymbolicLink(file, dotfile);

        installer.install(GUARD, targets, false);

        assertThat(file).isSymbolicLink();
        assertThat(dotfile).content().contains("hookbeans:guard");
        assertThat(Files.getPosixFilePermissions(dotfile)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    @Test
    void rejectsPlanAfterFileChanged() throws IOException {
        write("{}");
        EditPlan plan = installer.planInstall(GUARD, targets, false);
        write("{\"model\":\"opus\"}");

        assertThatExceptionOfType(DocumentException.Conflict.class)
                .isThrownBy(() -> plan.apply(environment))
                .withMessageContaining(file.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "{\"hooks\":[]}", "{\"hooks\":{\"Stop\":{}}}", "{\"hooks\":\"none\"}", "{ // why\n}"})
    void rejectsInvalidFileWithoutChangingIt(String original) throws IOException {
        write(original);

        assertThatExceptionOfType(DocumentException.class)
                .isThrownBy(() -> installer.install(GUARD, targets, false))
                .withMessageContaining(file + ":1");
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    private void write(String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static ApplicationDescriptor createRegistration(EventSubscription... subscriptions) {
        return new ApplicationDescriptor(
                "guard",
                "Main",
                Path.of("guard.jar"),
                ApplicationDescriptor.LaunchOptions.of(List.of(), List.of()),
                List.of(subscriptions),
                List.of());
    }
}
