package dev.hookbeans.beans;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import java.util.Optional;

/**
 * Supplies arguments to hook methods. Beans of this type are consulted once per parameter at startup, by {@code @Order}
 * and before the built-in resolvers; the first that supports the parameter is used.
 */
@FunctionalInterface
public interface HookArgumentResolver {

    /**
     * Returns the function that computes the argument for each call, or empty if {@code parameter} is not supported.
     * The function runs on the hook's thread, and an exception from it counts as a failure of the hook.
     *
     * @throws Hook.DefinitionException to fail startup because the parameter is declared incorrectly
     */
    Optional<Hook.Handler<HookCall, ?>> bindParameter(HookParameter parameter);

    /** Creates a resolver for the parameters whose declared type is exactly {@code type}. */
    static <T> HookArgumentResolver forType(Class<T> type, Hook.Handler<HookCall, ? extends T> function) {
        return parameter -> parameter.getType() == type ? Optional.of(function) : Optional.empty();
    }
}
