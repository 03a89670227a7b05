package dev.hookbeans.command.internal;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.Version;

class SupportedVersionsTests {

    @ParameterizedTest
    @CsvSource({"3.5.16, 1, 2.21", "4.0.0, 0, 2.20", "4.1.0, 1, 2.21", "4.2.1, 1,"})
    void acceptsSupportedVersions(String boot, int databindMinor, String annotations) {
        assertThatNoException().isThrownBy(() -> verify(boot, databindMinor, annotations));
    }

    @ParameterizedTest
    @CsvSource({
        "3.4.9, 1, 2.18.4, Spring Boot 3.4.9 is not supported",
        "5.0.0, 1, 2.21, Spring Boot 5.0.0 is not supported",
        "3.5.0, 1, 2.19.0, needs jackson-annotations 2.21"
    })
    void rejectsUnsupportedVersions(String boot, int databindMinor, String annotations, String message) {
        assertThatIllegalStateException()
                .isThrownBy(() -> verify(boot, databindMinor, annotations))
                .withMessageContaining(message);
    }

    private static void verify(String boot, int databindMinor, String annotations) {
        SupportedVersions.verify(boot, new Version(3, databindMinor, 0, null, "", ""), annotations);
    }
}
