package dev.hookbeans.dispatch;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.HookResponse;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Invokes hooks and events through a dispatcher's interceptors. */
final class InterceptorChain {

    private final List<HookInterceptor> interceptors;

    InterceptorChain(List<HookInterceptor> customInterceptors) {
        // Innermost so that the others see the mark, and outermost so that none of them can make such a hook deny.
        List<HookInterceptor> reportOnly = List.of(new ReportOnlyInterceptor());
        this.interceptors = Stream.of(reportOnly, customInterceptors, reportOnly)
                .flatMap(List::stream)
                .toList();
    }

    List<HookInterceptor> getCustomInterceptors() {
        return interceptors.subList(1, interceptors.size() - 1);
    }

    Answer invokeHook(Hook hook, HookCall call) throws Exception {
        return invokeHook(0, hook, call);
    }

    Answer invokeEvent(HookCall call, Supplier<Answer> hooks) {
        return invokeEvent(0, call, hooks);
    }

    private Answer invokeHook(int index, Hook hook, HookCall call) throws Exception {
        if (index < interceptors.size()) {
            HookInterceptor interceptor = interceptors.get(index);
            return requireAnswer(
                    interceptor, interceptor.interceptHook(hook, call, () -> invokeHook(index + 1, hook, call)));
        }
        HookResponse<?> response = hook.handler().apply(call);
        if (response == null) {
            throw new HookException(Kind.HANDLER, "it returned null");
        }
        return response.toAnswer(call.event());
    }

    private Answer invokeEvent(int index, HookCall call, Supplier<Answer> hooks) {
        if (index == interceptors.size()) {
            return hooks.get();
        }
        HookInterceptor interceptor = interceptors.get(index);
        try {
            return requireAnswer(
                    interceptor, interceptor.interceptEvent(call, () -> invokeEvent(index + 1, call, hooks)));
        } catch (HookException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new HookException(
                    Kind.HANDLER,
                    describeInterceptor(interceptor) + " threw " + e.getClass().getName(),
                    e);
        }
    }

    private static Answer requireAnswer(HookInterceptor interceptor, @Nullable Answer answer) {
        if (answer == null) {
            throw new HookException(Kind.HANDLER, describeInterceptor(interceptor) + " returned null");
        }
        return answer;
    }

    private static String describeInterceptor(HookInterceptor interceptor) {
        return "the interceptor " + interceptor.getClass().getName();
    }
}
