package dev.hookbeans.dispatch;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;

/** Marks each answer of a report-only hook that would affect the call. An answer with only context is still sent. */
final class ReportOnlyInterceptor implements HookInterceptor {

    private static final Set<Field> ENFORCING_FIELDS =
            EnumSet.of(Field.UPDATED_INPUT, Field.UPDATED_OUTPUT, Field.STOP_REASON, Field.ACTION, Field.RETRY);

    @Override
    public Answer interceptHook(Hook hook, HookCall call, Callable<Answer> next) throws Exception {
        Answer answer = next.call();
        return hook.reportOnly() && !answer.fields().containsKey(Field.REPORT_ONLY) && affectsCall(answer)
                ? answer.with(Field.REPORT_ONLY, "")
                : answer;
    }

    private static boolean affectsCall(Answer answer) {
        return answer.verdict() != DecisionType.PASS
                || !Collections.disjoint(answer.fields().keySet(), ENFORCING_FIELDS);
    }
}
