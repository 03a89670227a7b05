package dev.hookbeans.sample.boot3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.AutoConfigureHookTester;
import dev.hookbeans.test.HookTester;
import io.micrometer.core.instrument.MeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.actuate.health.HealthEndpoint;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
@AutoConfigureHookTester
class ReleaseApplicationTests {

    @Test
    void recordsHookTimerAndReportsHealth(
            @Autowired HookTester hooks, @Autowired MeterRegistry meters, @Autowired HealthEndpoint health) {
        hooks.preToolUse().bash("npm publish").send();

        assertThat(SpringBootVersion.getVersion()).startsWith("3.5.");
        assertThat(meters.get("hookbeans.hook")
                        .tags("hook", "ReleasePolicy#confirm", "outcome", "ask")
                        .timer()
                        .count())
                .isOne();
        assertThat(health.healthForPath("hookbeans").getStatus()).isEqualTo(Status.UP);
    }
}
