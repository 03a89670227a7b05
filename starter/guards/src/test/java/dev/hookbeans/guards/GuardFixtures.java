package dev.hookbeans.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.git.GitClient;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.test.Sandbox;
import java.util.stream.Stream;

final class GuardFixtures {

    static final String CHANGELOG = """
            <databaseChangeLog>
              <changeSet id="1" author="shop"><sql>create table orders (id int)</sql></changeSet>
            </databaseChangeLog>
            """;

    private GuardFixtures() {}

    /** Creates a repository on the branch main, with committed and uncommitted migrations and the branch feature. */
    static void commitMigrations(Sandbox sandbox) {
        sandbox.project()
                .write("db/migration/V1__init.sql", "create table orders (id int);\n")
                .write("db/migration/R__views.sql", "")
                .write("db/changelog/orders.xml", CHANGELOG);
        GitClient git = new GitClient(ProcessRunner.of(sandbox.project().root(), sandbox.environment()));
        Stream.of(
                        "init -b main",
                        "add .",
                        "-c user.name=test -c user.email=test@example.com commit -m first",
                        "branch feature")
                .forEach(arguments -> assertThat(git.readOutput(arguments.split(" ")))
                        .as(arguments)
                        .isPresent());
        sandbox.project().write("db/migration/V2__uncommitted.sql", "");
    }
}
