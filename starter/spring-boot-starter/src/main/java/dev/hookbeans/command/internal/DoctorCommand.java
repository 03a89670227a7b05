package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.PluginCheck;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.doctor.internal.ApplicationCheck;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hooks doctor}: runs doctor with this application's checks and descriptor. */
@Command(
        name = "doctor",
        description = "Checks the configuration and the installed entries, including this application's checks.")
final class DoctorCommand extends Subcommand {

    @Mixin
    final DoctorCommandSupport options = new DoctorCommandSupport();

    @Option(names = "--format", paramLabel = "text|json|sarif", description = "Default: text.")
    DoctorCommandSupport.Format format = DoctorCommandSupport.Format.TEXT;

    @Override
    public Integer call() {
        HostApplicationLauncher launcher = getParent().getLauncher();
        HookInstallation application = getParent().getInstallation();
        try (ConfigurableApplicationContext context = launcher.start(Map.of())) {
            Path jar = Optional.ofNullable(launcher.getIdentity().jar())
                    .or(() -> application.readRegistration().map(ApplicationDescriptor::jar))
                    .orElse(Path.of("app.jar"));
            Doctor doctor = Doctor.of(application.environment())
                    .withProjectChecks(
                            List.of(new ApplicationCheck(Optional.of(launcher.createDescriptor(context, jar)))))
                    .withProjectChecks(context.getBeanProvider(ProjectCheck.class)
                            .orderedStream()
                            .toList())
                    .withPluginChecks(context.getBeanProvider(PluginCheck.class)
                            .orderedStream()
                            .toList());
            PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
            return options.run(doctor, application.environment(), format, getOut(), err);
        }
    }
}
