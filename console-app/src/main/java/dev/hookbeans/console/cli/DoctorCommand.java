package dev.hookbeans.console.cli;

import dev.hookbeans.command.internal.DoctorCommandSupport;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.guards.internal.GuardsCheck;
import dev.hookbeans.harness.internal.HarnessCheck;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hookbeans doctor}: checks projects, plugins and marketplaces. */
@Command(
        name = "doctor",
        description = "Check projects, plugins and marketplaces for errors, without running their code.",
        mixinStandardHelpOptions = true)
final class DoctorCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Mixin
    private final DoctorCommandSupport options = new DoctorCommandSupport();

    @Override
    public Integer call() {
        Doctor doctor =
                Doctor.of(shared.getEnvironment()).withProjectChecks(List.of(new GuardsCheck(), new HarnessCheck()));
        return options.run(
                shared.getOverlay().map(doctor::withOverlay).orElse(doctor),
                shared.getEnvironment(),
                shared.getFormat(),
                shared.getOut(),
                shared.getErr());
    }
}
