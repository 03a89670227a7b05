package dev.hookbeans.console.changes;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.MergeConflict;
import dev.hookbeans.document.MergeConflict.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A planned change that awaits the user's confirmation, with its warnings, findings and merge conflicts. */
public final class PendingChange {

    private final String title;
    private final EditPlan plan;
    private final String redirectUrl;
    private final List<String> warnings = new ArrayList<>();
    private List<Finding> findings = List.of();
    private @Nullable String riskButtonLabel;
    private @Nullable Runnable writer;
    private boolean formInput;
    private List<MergeConflict> conflicts = List.of();
    private Function<Map<MergeConflict, Side>, PendingChange> resolver = _ -> this;

    /** Creates a change that redirects to {@code redirectUrl} after it is saved. */
    public PendingChange(String title, EditPlan plan, String redirectUrl) {
        this.title = title;
        this.plan = plan;
        this.redirectUrl = redirectUrl;
    }

    public PendingChange addWarning(String warning) {
        warnings.add(warning);
        return this;
    }

    /** Adds a warning of possible damage. The first such call replaces the Save button's label with {@code button}. */
    public PendingChange addRiskWarning(String warning, String button) {
        riskButtonLabel = riskButtonLabel == null ? button : riskButtonLabel;
        return addWarning(warning);
    }

    /** Sets the findings that the file would have after the change. */
    public PendingChange withFindings(List<Finding> resultingFindings) {
        findings = resultingFindings;
        return this;
    }

    /** Marks the change as containing the form's input, so that saving it clears the page's unsaved state. */
    public PendingChange markAsFormInput() {
        formInput = true;
        return this;
    }

    /**
     * Requires the user to choose a side of each conflict; {@code planWithChoices} then returns the change to review.
     */
    public PendingChange withConflicts(
            List<MergeConflict> unresolved, Function<Map<MergeConflict, Side>, PendingChange> planWithChoices) {
        conflicts = unresolved;
        resolver = planWithChoices;
        return this;
    }

    /**
     * Saves by running an operation that plans and applies its own edits. The save is rejected if that plan differs
     * from the reviewed one.
     */
    public PendingChange withWriter(Runnable operation) {
        writer = operation;
        return this;
    }

    public String getTitle() {
        return title;
    }

    public List<String> getWarnings() {
        return warnings;
    }

    public List<Finding> getFindings() {
        return findings;
    }

    public List<MergeConflict> getConflicts() {
        return conflicts;
    }

    PendingChange resolveConflicts(Map<MergeConflict, Side> choices) {
        return resolver.apply(choices);
    }

    public @Nullable String getRiskButtonLabel() {
        return riskButtonLabel;
    }

    public boolean isFormInput() {
        return formInput;
    }

    EditPlan getPlan() {
        return plan;
    }

    String getRedirectUrl() {
        return redirectUrl;
    }

    @Nullable
    Runnable getWriter() {
        return writer;
    }
}
