package dev.hookbeans.shell;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class BashDifferentialSoakIT {

    @Test
    void agreesWithBashOnGeneratedScripts(@TempDir Path directory) throws Exception {
        BashComparison.assertAgreement(
                directory,
                Long.getLong("soak.seed", 0) * 10_000,
                "small".equals(System.getProperty("soak.scale")) ? 1_000 : 10_000);
    }
}
