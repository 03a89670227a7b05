package dev.hookbeans.sample.loopdetector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoopDetectorTests {

    @AutoClose
    final HookTester hooks = HookTester.of(new LoopDetector());

    final HookRequest failingBuild = hooks.postToolUseFailure().bash("mvn test");

    @Test
    void theThirdRunGetsANudge() {
        failingBuild.send();

        assertThat(failingBuild).isUntouched();
        assertThat(failingBuild).context().contains("3 times in a row");
    }

    @Test
    void countsSuccessfulRuns() {
        failingBuild.send();
        failingBuild.send();

        assertThat(hooks.postToolUse().bash("mvn test")).context().contains("3 times in a row");
    }

    @Test
    void editPromptOrOtherCommandResetsCount() {
        for (HookRequest progress : List.of(
                hooks.postToolUse().edit("App.java", "a", "b"),
                hooks.userPromptSubmit("Try again"),
                hooks.postToolUse().bash("git diff"))) {
            for (int run = 0; run < 2; run++) {
                assertThat(failingBuild).isUntouched();
            }
            progress.send();
        }
        assertThat(failingBuild).isUntouched();
    }

    @Test
    void countsPerSession() {
        failingBuild.send();
        failingBuild.send();

        assertThat(hooks.newSession().postToolUseFailure().bash("mvn test")).isUntouched();
    }
}
