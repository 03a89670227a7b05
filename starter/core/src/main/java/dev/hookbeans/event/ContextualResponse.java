package dev.hookbeans.event;

import java.util.function.Function;

/** Base class of the return values that can add context for the model. */
public abstract class ContextualResponse<R extends ContextualResponse<R>> extends HookResponse<R> {

    ContextualResponse(Answer answer, Function<Answer, R> constructor) {
        super(answer, constructor);
    }

    /** Adds text for the model to read. */
    public final R withContext(String text) {
        return and(Answer.PASS.withContext(text));
    }
}
