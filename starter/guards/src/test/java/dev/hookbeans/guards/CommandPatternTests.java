package dev.hookbeans.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.guards.internal.rule.CommandPattern;
import dev.hookbeans.shell.ShellScript;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandPatternTests {

    @ParameterizedTest
    @CsvSource({
        "mvn -DskipTests, mvn verify -DskipTests=true, true",
        "mvn -DskipTests=true, mvn verify --define skipTests, true",
        "mvn -DskipTests, mvn verify -DskipTests=false, false",
        "mvn -DskipTests, mvn verify, false"
    })
    void comparesPropertyByValue(String pattern, String command, boolean expected) {
        assertThat(CommandPattern.parse(pattern)
                        .matches(ShellScript.parse(command).commands().getFirst()))
                .isEqualTo(expected);
    }
}
