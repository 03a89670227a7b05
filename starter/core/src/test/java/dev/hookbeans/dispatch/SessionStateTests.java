package dev.hookbeans.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.Store;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

class SessionStateTests {

    private static final SessionStore.Key KEY = new SessionStore.Key("test", "claude:one", "value");

    sealed interface Phase {}

    record Idle() implements Phase {}

    sealed interface Busy extends Phase {}

    record Editing(Path file, List<Phase> history) implements Busy {}

    enum Finished implements Phase {
        PASSED {},
        FAILED
    }

    record Visits(int count, String branch) {}

    record Timing(Instant start, Duration duration, ZoneId zone, BigDecimal cost, double ratio) {}

    record Containers(Map<Path, Phase> phases, Set<String> names, Optional<Visits> visits, JsonNode json) {}

    static class PrivateFields {
        private int count;
        private final List<String> seen = new ArrayList<>();

        PrivateFields add(String name) {
            seen.add(name + count++);
            return this;
        }

        public boolean isEmpty() {
            return seen.isEmpty();
        }
    }

    static class Subclass extends PrivateFields {
        int extra = 1;
    }

    static final class Immutable {
        final int count;

        Immutable(int count) {
            this.count = count;
        }
    }

    static class Accessors {
        private boolean isDone;

        public boolean isDone() {
            return isDone;
        }

        public void setDone(boolean done) {
            isDone = done;
        }
    }

    static sealed class Step {
        int index = 1;
    }

    static final class NamedStep extends Step {
        String name = "build";
    }

    interface Open {}

    record WithOpenInterface(List<Open> values) {}

    record WithObject(Map<String, Object> values) {}

    record WithRecordKey(Map<Visits, String> values) {}

    record WithThread(Thread thread) {}

    sealed interface WithUnreadableCase {}

    record UnreadableCase(Runnable task) implements WithUnreadableCase {}

    static final class AmbiguousConstructors {
        int count;

        AmbiguousConstructors(int first, int second) {}

        AmbiguousConstructors(String first, String second) {}
    }

    @AutoClose
    private final Store store = Store.inMemory();

    static List<Arguments> storableValues() {
        Editing editing = new Editing(Path.of("a:b"), List.of(new Idle(), Finished.PASSED));
        return List.of(
                arguments(Phase.class, new Idle()),
                arguments(Phase.class, editing),
                arguments(Phase.class, Finished.FAILED),
                arguments(Editing.class, editing),
                arguments(Step.class, new Step()),
                arguments(Step.class, new NamedStep()),
                arguments(Long.class, 5L),
                arguments(Visits.class, new Visits(0, null)),
                arguments(
                        Timing.class,
                        new Timing(Instant.EPOCH, Duration.ofNanos(7), ZoneId.of("UTC"), new BigDecimal("1.10"), 0.1)),
                arguments(
                        Containers.class,
                        new Containers(
                                Map.of(Path.of("a"), editing),
                                Set.of("a", "b"),
                                Optional.empty(),
                                StringNode.valueOf("a"))),
                arguments(PrivateFields.class, new PrivateFields().add("a")),
                arguments(Immutable.class, new Immutable(3)));
    }

    @ParameterizedTest
    @MethodSource("storableValues")
    void readsBackWhatWasSet(Class<?> type, Object value) {
        createState(type).set(value);

        assertThat(createState(type).get().orElseThrow())
                .hasSameClassAs(value)
                .usingRecursiveComparison()
                .isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Open.class,
                WithOpenInterface.class,
                WithObject.class,
                WithRecordKey.class,
                WithThread.class,
                WithUnreadableCase.class,
                AmbiguousConstructors.class
            })
    void rejectsTypeThatCannotBeReadBack(Class<?> type) {
        assertThatIllegalArgumentException().isThrownBy(() -> SessionState.requireStorable(type));
    }

    @Test
    void rejectsSubclassThatWouldLoseFields() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createState(PrivateFields.class).set(new Subclass()))
                .withMessageContaining("Subclass would lose fields");
    }

    static List<Arguments> incompatibleValues() {
        return List.of(
                arguments(Visits.class, "{\"count\":1}"),
                arguments(Visits.class, "{\"branch\":\"main\"}"),
                arguments(Visits.class, "{\"count\":null,\"branch\":\"main\"}"),
                arguments(Visits.class, "{\"count\":1.5,\"branch\":\"main\"}"),
                arguments(Visits.class, "{\"count\":1,\"branch\":7}"),
                arguments(Visits.class, "{\"count\":"),
                arguments(Visits[].class, "[{\"count\":1}]"),
                arguments(Phase.class, "{\"Removed\":{}}"),
                arguments(Phase.class, "{}"),
                arguments(PrivateFields.class, "{\"empty\":false}"));
    }

    @ParameterizedTest
    @MethodSource("incompatibleValues")
    void treatsIncompatibleStoredValueAsAbsent(Class<?> type, String json) {
        store.sessions().update(KEY, _ -> json);

        assertThat(createState(type).get()).isEmpty();
    }

    static List<Arguments> releasedValues() {
        Accessors done = new Accessors();
        done.setDone(true);
        return List.of(
                arguments("{\"count\":1,\"branch\":null,\"removed\":true}", new Visits(1, null)),
                arguments("{\"file\":\"a\",\"history\":[]}", new Editing(Path.of("a"), List.of())),
                arguments("{\"index\":1}", new Step()),
                arguments("{\"done\":true}", done));
    }

    @ParameterizedTest
    @MethodSource("releasedValues")
    void readsValueInReleasedFormat(String json, Object expected) {
        store.sessions().update(KEY, _ -> json);

        assertThat(createState(expected.getClass()).get().orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(expected);
    }

    private SessionState<Object> createState(Class<?> type) {
        return new SessionState<>(store.sessions(), KEY, type);
    }
}
