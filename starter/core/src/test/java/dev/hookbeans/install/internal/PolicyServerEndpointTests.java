package dev.hookbeans.install.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.relay.internal.EventSubscription;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyServerEndpointTests {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://policy.test/app",
                "https://policy.test/app/",
                "https://policy.test/app/hookbeans/hooks/claude"
            })
    void acceptsBaseUrlOrEndpointUrl(String url) {
        assertThat(PolicyServerEndpoint.at(url, "TOKEN")
                        .buildUrl(AgentProfile.named("codex"), new EventSubscription("Stop", "", false, 1)))
                .isEqualTo("https://policy.test/app/hookbeans/hooks/codex?event=Stop&open");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://policy.test",
                "http://127.0.0.1.policy.test",
                "http://localhost@policy.test",
                "https://me:secret@policy.test",
                "https://policy.test?token=secret",
                "policy.test",
                "ftp://localhost",
                "https://a b"
            })
    void rejectsInsecureOrMalformedUrl(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PolicyServerEndpoint.at(url, "TOKEN"))
                .withMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a;b", "c0ffee00c0ffee00c0ffee00c0ffee00", "team_c0ffee00c0ffee00c0ffee00"})
    void rejectsTokenGivenAsVariableName(String variable) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PolicyServerEndpoint.at("http://[::1]:8080", variable))
                .withMessageContaining("name of the variable");
    }
}
