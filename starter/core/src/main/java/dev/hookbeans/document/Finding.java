package dev.hookbeans.document;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * A problem in a user's configuration. Neither {@code message} nor {@code action} contains a secret.
 *
 * @param code a stable identifier for baselines and documentation, such as {@code settings-wrong-type}
 * @param message the problem and its consequence
 * @param action how to resolve it
 * @param fix the automatic fix; present only if it is unambiguous
 */
public record Finding(
        String code, Severity severity, Origin origin, String message, String action, Optional<EditPlan> fix) {

    public Finding(String code, Severity severity, Origin origin, String message, String action) {
        this(code, severity, origin, message, action, Optional.empty());
    }

    /**
     * Returns a copy with the fix that {@code planner} creates, or this finding if the plan is empty or the file cannot
     * be edited.
     */
    public Finding withFix(Supplier<EditPlan> planner) {
        try {
            EditPlan plan = planner.get();
            return plan.isEmpty() ? this : withFix(plan);
        } catch (DocumentException _) {
            return this;
        }
    }

    public Finding withoutFix() {
        return new Finding(code, severity, origin, message, action);
    }

    public Finding withFix(EditPlan plan) {
        return new Finding(
                code, severity, origin, message, action, Optional.of(plan).filter(p -> !p.isEmpty()));
    }
}
