package dev.hookbeans.shell;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class BashDifferentialTests {

    @Test
    void agreesWithBashOnGeneratedScripts(@TempDir Path directory) throws Exception {
        BashComparison.assertAgreement(directory, 0, 200);
    }
}
