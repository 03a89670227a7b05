package dev.hookbeans.dispatch;

import dev.hookbeans.store.SessionStore;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that lasts for one session of the agent, its subagents included. It is stored as JSON, so it survives a
 * restart of the application; one that can no longer be deserialized after a rebuild is treated as absent.
 */
public final class SessionState<T> {

    private final SessionStore store;
    private final SessionStore.Key key;
    private final SessionStateCodec codec;

    SessionState(SessionStore store, SessionStore.Key key, Type type) {
        this.store = store;
        this.key = key;
        this.codec = SessionStateCodec.of(type);
    }

    /**
     * Checks that values of {@code type} can be stored and read back.
     *
     * @throws IllegalArgumentException naming the type, or the type of a field, that cannot
     */
    public static void requireStorable(Type type) {
        SessionStateCodec.of(type);
    }

    public Optional<T> get() {
        return store.get(key).flatMap(this::read);
    }

    /**
     * Changes the value atomically and returns the new one. When parallel calls collide, {@code change} runs again, so
     * it should have no side effects.
     *
     * @param initial what {@code change} is given when the session has no value yet
     */
    public T update(T initial, UnaryOperator<T> change) {
        String stored = store.update(key, json -> write(change.apply(read(json).orElse(initial))));
        return read(stored).orElseThrow();
    }

    public void set(T value) {
        store.update(key, _ -> write(value));
    }

    public void clear() {
        store.update(key, _ -> null);
    }

    private Optional<T> read(@Nullable String json) {
        return codec.read(json);
    }

    private String write(T value) {
        return codec.write(Objects.requireNonNull(value, "Use clear() to remove the value."));
    }
}
