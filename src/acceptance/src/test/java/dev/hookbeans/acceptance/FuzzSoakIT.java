package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs Jazzer on each {@link FuzzTarget}. A failure prints its input in Base64. */
class FuzzSoakIT {

    static Stream<FuzzTarget> listTargets() {
        return Stream.of(FuzzTarget.values())
                .filter(parser -> parser.name().matches(System.getProperty("soak.parsers", ".*")))
                .limit(SoakTestSupport.selectCount(1, FuzzTarget.values().length));
    }

    @ParameterizedTest
    @MethodSource("listTargets")
    void fuzzerFindsNoFailure(FuzzTarget parser, @TempDir Path directory) {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            parser.getSamples()
                    .forEach(sample -> testEnvironment.writeFile("project/corpus/" + sample.hashCode(), sample));
            testEnvironment.getVariables().put("PARSER", parser.name());

            TestEnvironment.Result result = testEnvironment.run(SoakTestSupport.buildJavaCommand(
                    "-Xmx256m",
                    "com.code_intelligence.jazzer.Jazzer",
                    "--target_class=" + FuzzTarget.class.getName(),
                    "--instrumentation_includes=dev.hookbeans.**",
                    "--custom_hook_includes=dev.hookbeans.**",
                    // Matchers and patterns are regular expressions on purpose.
                    "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
                    "-seed=" + SoakTestSupport.getSeed(),
                    "-max_len=1024",
                    "-timeout=120", // The first input loads and instruments the classes.
                    "-max_total_time=" + SoakTestSupport.selectCount(2, 180),
                    "corpus"));

            assertThat(result.exitCode())
                    .as(result.err().replaceAll("(?m)^(#\\d+|INFO:).*\n", ""))
                    .isZero();
            assertThat(result.err()).containsPattern("Done \\d+ runs");
        }
    }
}
