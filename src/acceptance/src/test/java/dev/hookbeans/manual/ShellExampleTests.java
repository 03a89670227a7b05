package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellScript;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of the shell model's page. */
class ShellExampleTests {

    @Test
    void findsOptionBehindWrapper() {
        ShellScript script = ShellScript.parse("cd api && sudo /usr/bin/git push -uf origin");
        boolean forced = script.findCommands("git", "push").anyMatch(push -> push.hasOption("--force"));

        assertThat(forced).isTrue();
    }

    @Test
    void findsDeletedFile(@TempDir Path project) {
        ShellScript script = ShellScript.parse("rm *.xml", ShellScript.Dialect.BASH, project, Map.of());

        boolean deletesPom = script.files()
                .anyMatch(file -> file.kind() == FileAccess.Kind.DELETE && file.affects(project.resolve("pom.xml")));

        assertThat(deletesPom).isTrue();
    }
}
