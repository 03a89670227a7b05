package dev.hookbeans.maven;

import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.guards.internal.GuardsCheck;
import dev.hookbeans.harness.internal.HarnessCheck;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Checks projects, plugins and marketplaces for errors, without running their code. */
@Mojo(name = "doctor", aggregator = true, requiresProject = false, threadSafe = true)
public final class DoctorMojo extends AbstractCheckMojo {

    /** Fails on warnings too. */
    @Parameter(property = "hookbeans.strict", defaultValue = "false")
    boolean strict;

    @Override
    void executeGoal() throws IOException, MojoFailureException {
        Examination all = Doctor.of(environment)
                .withProjectChecks(List.of(new GuardsCheck(), new HarnessCheck()))
                .examine(resolvePaths(), (_, _) -> {});
        Examination shown =
                prepareBaseline(all.findings()).map(all::excludeAccepted).orElse(all);
        int baselineCount = all.findings().size() - shown.findings().size();
        reportFindings(
                out -> {
                    TextReport.print(shown.findings(), workingDirectory, out);
                    out.println(TextReport.formatSummary(shown.findings())
                            + (baselineCount > 0 ? "; " + baselineCount + " more in the baseline." : "."));
                },
                () -> shown.toSarif(workingDirectory),
                shown.hasFailures(strict));
    }
}
