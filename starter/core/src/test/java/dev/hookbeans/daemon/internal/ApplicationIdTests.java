package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.HealthProblem;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.relay.internal.RelayRequest;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplicationIdTests {

    private static final EventSubscription BASH = new EventSubscription("PreToolUse", "Bash", true, 23);

    private TestEnvironment machine;
    private HookInstallation application;
    private ApplicationInstaller installer;
    private Path teamJar;
    private List<Target> targets;

    @BeforeEach
    void commitEntries(@TempDir Path directory) throws Exception {
        machine = TestEnvironment.in(directory.toRealPath());
        application = new HookInstallation("demo", UserEnvironment.isolated(machine.getHome()));
        installer = new ApplicationInstaller(application);
        teamJar = buildInRepository("team");
        targets = List.of(new Target(AgentProfile.named("claude"), Scope.PROJECT, machine.getProject()));
        installer.install(StubJar.describe("demo", teamJar, BASH), targets, true);
    }

    @Test
    void isEqualForAnotherVersionInAClone() throws Exception {
        new TestRepository(machine, machine.getRoot().resolve("team")).runGit("clone", ".", "../clone");
        Path jar = StubJar.write(machine.getRoot().resolve("clone/target/demo-2.0.jar"), "com.example", "2.0", "b");

        assertThat(ApplicationId.compute(jar).isConfirmedBy(ApplicationId.compute(teamJar)))
                .isTrue();
    }

    @Test
    void jarWithoutRepositoryServesAndKeepsCommittedEntries() throws Exception {
        Path jar = StubJar.write(machine.getRoot().resolve("Downloads/demo-1.0.jar"), "com.example", "1.0", "a");
        application.deploy(StubJar.describe("demo", jar, BASH));

        assertThat(findResponse("PreToolUse", ApplicationId.REQUIRED_SUFFIX)).isEmpty();
        assertThat(installer
                        .planInstall(StubJar.describe("demo", jar, BASH), targets, true)
                        .isEmpty())
                .isTrue();
    }

    @Test
    void applicationWithSameCoordinatesDoesNotServeCommittedEntries() throws Exception {
        application.deploy(StubJar.describe("demo", buildInRepository("mine"), BASH));

        assertThat(findResponse("PreToolUse", ApplicationId.REQUIRED_SUFFIX))
                .get()
                .asString()
                .contains("deny");
        assertThat(findResponse("PreToolUse", "")).contains("{}");
        assertThat(findResponse("SessionStart", "")).get().asString().contains("a different application");
        assertThat(ApplicationHealth.check(application, machine.getProject()).problems())
                .extracting(HealthProblem::kind)
                .containsExactly(HealthProblem.Kind.ENTRIES_FOREIGN);
    }

    @Test
    void installRejectsEntriesOfAnotherApplication() throws Exception {
        ApplicationDescriptor mine = StubJar.describe("demo", buildInRepository("mine"), BASH);

        assertThatIllegalStateException()
                .isThrownBy(() -> installer.requireOwnEntries(mine, targets))
                .withMessageContaining("--replace");
    }

    private Optional<String> findResponse(String event, String suffix) {
        Map<String, String> fields = Map.of(
                "agent",
                "claude",
                "event",
                event,
                "application",
                ApplicationId.compute(teamJar) + suffix,
                event.equals("PreToolUse") ? "guard" : "seconds",
                "1");
        return new ForeignEntryFilter(application)
                .findResponse(new RelayRequest(fields, new byte[0]))
                .map(response -> response.stdout());
    }

    private Path buildInRepository(String name) throws Exception {
        Path module = Files.createDirectory(machine.getRoot().resolve(name));
        TestRepository repository = TestRepository.create(machine, module);
        Files.writeString(module.resolve("pom.xml"), name);
        repository.runGit("add", "pom.xml");
        repository.runGit("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--amend", "-m", name);
        return StubJar.write(module.resolve("target/demo-1.0.jar"), "com.example", "1.0", "a");
    }
}
