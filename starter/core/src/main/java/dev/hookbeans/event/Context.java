package dev.hookbeans.event;

/** Context for the model. A hook that returns this type cannot block, so its failure never denies a call. */
public final class Context extends ContextualResponse<Context> {

    private Context(Answer answer) {
        super(answer, Context::new);
    }

    public static Context of(String text) {
        return new Context(Answer.PASS.withContext(text));
    }

    public static Context none() {
        return new Context(Answer.PASS);
    }
}
