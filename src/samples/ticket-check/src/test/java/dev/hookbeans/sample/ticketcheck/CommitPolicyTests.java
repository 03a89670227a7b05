package dev.hookbeans.sample.ticketcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.test.AutoConfigureHookTester;
import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.transaction.annotation.Transactional;

@SpringBootTest
@AutoConfigureHookTester
class CommitPolicyTests {

    @Autowired
    HookTester hooks;

    @Test
    void passesCommitWithOpenTicket() {
        assertThat(createCommit("SHOP-1 Add a cart")).isUntouched();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Add a cart", "SHOP-2 Add a cart", "SHOP-99 Add a cart", "OPS-7 Add a cart"})
    void deniesCommitWithoutOpenTicket(String message) {
        assertThat(createCommit(message)).isDenied().reason().contains("open SHOP ticket");
    }

    @Test
    void usesPrefixOfProject() {
        hooks.project().write(".hookbeans/tickets.yaml", "prefix: OPS");

        assertThat(createCommit("OPS-7 Add a cart")).isUntouched();
    }

    @Test
    void deniesCommitIfProjectFileIsInvalid() {
        hooks.project().write(".hookbeans/tickets.yaml", "prefix: SHOP\nmax-subject-length: 5");

        assertThat(createCommit("SHOP-1 Add a cart"))
                .hasFailed(Kind.HANDLER)
                .isDenied()
                .reason()
                .contains("tickets.yaml:2:1: max-subject-length");
    }

    @Test
    void onlyReportsLongSubject() {
        assertThat(createCommit("SHOP-1 " + "long ".repeat(20))).isUntouched().isReportedAs(DecisionType.DENY);
    }

    @Test
    @Transactional
    void rejectsTestTransaction() {
        assertThatIllegalStateException()
                .isThrownBy(createCommit("SHOP-1")::send)
                .withMessageContaining("another thread");
    }

    private HookRequest createCommit(String message) {
        return hooks.preToolUse().bash("git commit -m '" + message + "'");
    }
}
