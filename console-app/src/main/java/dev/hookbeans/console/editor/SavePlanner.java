package dev.hookbeans.console.editor;

import dev.hookbeans.console.changes.PendingChange;
import dev.hookbeans.document.DocumentMerge;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.MergeConflict;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import java.util.HashMap;
import java.util.Map;

/** Plans a save by merging the editor's text with the file on disk, which another process may have changed. */
record SavePlanner(EditableFile file, TextFile base, String edited, String redirectUrl) {

    private static final String CHANGED = "The file changed on disk while you were editing. ";

    /** Returns the change to review. {@code choices} resolves the conflicts that an earlier call reported. */
    PendingChange planSave(Map<MergeConflict, MergeConflict.Side> choices) {
        TextFile disk = TextFile.read(base.path());
        String title = (disk.exists() ? "Edit " : "Create ") + base.path().getFileName();
        DocumentMerge merge = DocumentMerge.of(base, edited, disk, choices);
        if (!merge.conflicts().isEmpty()) {
            return new PendingChange(title, EditPlan.none(), redirectUrl)
                    .markAsFormInput()
                    .addWarning(CHANGED + "Choose a version of each value that both sides changed. The rest is merged.")
                    .withConflicts(merge.conflicts(), chosen -> {
                        Map<MergeConflict, MergeConflict.Side> all = new HashMap<>(choices);
                        all.putAll(chosen);
                        return planSave(all);
                    });
        }
        if (merge.text().equals(disk.text())) {
            return new PendingChange(title, EditPlan.none(), redirectUrl).markAsFormInput();
        }
        PendingChange change = new PendingChange(title, disk.replace(merge.text()), redirectUrl).markAsFormInput();
        if (!disk.text().equals(base.text())) {
            change.addWarning(CHANGED
                    + (choices.isEmpty()
                            ? "Those changes are kept, and yours are merged with them."
                            : "Both sets of changes are merged, with the versions that you chose."));
        }
        EditableFile.ValidationResult validation = file.validator().apply(merge.text());
        if (validation.rejectionWarning() != null) {
            change.addRiskWarning(validation.rejectionWarning(), "Save anyway");
        }
        return change.withFindings(validation.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList());
    }
}
