package dev.hookbeans.test.slice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.test.AutoConfigureHookTester;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;

@SpringBootTest
@AutoConfigureHookTester
class WholeApplicationTests {

    @Test
    void runsInSandbox(@Autowired HookTester hooks, ApplicationContext context) {
        assertThat(hooks.sessionStart()).context().isEqualTo("Start 1");
        assertThat(context.getBeanNamesForType(SampleApplication.NonHookComponent.class))
                .hasSize(1);
        assertThat(context.getBean(UserEnvironment.class).home())
                .isEqualTo(hooks.home().root());
    }
}
