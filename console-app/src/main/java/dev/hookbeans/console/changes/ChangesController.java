package dev.hookbeans.console.changes;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.view.Page;
import dev.hookbeans.console.view.SaveFlashMessage;
import dev.hookbeans.document.Backup;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.MergeConflict;
import dev.hookbeans.document.MergeConflict.Side;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Saves reviewed changes, resolves their merge conflicts, lists the history and undoes changes. */
@Controller
@RequestMapping("/projects/{project}/changes")
class ChangesController {

    /** A row of the history. */
    record SavedChange(Backup backup, String title) {}

    private final ChangeReviewService reviews;
    private final ProjectRegistry projects;

    ChangesController(ChangeReviewService reviews, ProjectRegistry projects) {
        this.reviews = reviews;
        this.projects = projects;
    }

    @GetMapping
    String listChanges(@PathVariable OpenProject project, @RequestParam(defaultValue = "1") int page, Model model) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        List<Backup> accessibleBackups = Backup.list(project.getEnvironment()).stream()
                .filter(backup -> backup.files().stream().allMatch(accessPolicy::isReadable))
                .filter(backup -> belongsTo(project, backup))
                .toList();
        model.addAttribute(
                "backups",
                Page.of(accessibleBackups, page, 50).map(backup -> new SavedChange(backup, getTitle(project, backup))));
        return "changes/history";
    }

    @PostMapping("/{id}")
    @Nullable
    ModelAndView saveChange(@PathVariable String id, HttpSession session, HttpServletResponse response) {
        ChangeReviewService.PendingReview review = takeReview(id);
        OpenProject project = review.project();
        PendingChange change = review.change();
        reviews.requireWritable(project, change.getPlan());
        try {
            applyChange(change, project).ifPresent(backup -> {
                new ChangeTitles(project.getEnvironment()).saveTitle(backup, change.getTitle());
                String undoUrl = project.getUrl() + "/changes/" + backup.id() + "/undo";
                new SaveFlashMessage("Saved: " + change.getTitle(), undoUrl).storeInSession(session, project);
            });
        } catch (DocumentException.Conflict conflict) {
            project.getClaudeProject().invalidate();
            return reviews.proposeChange(project, review.planner())
                    .addObject("conflictingFile", conflict.origin().file());
        }
        projects.invalidateCaches();
        if (!ChangeReviewService.isDialogRequest()) {
            return new ModelAndView("redirect:" + change.getRedirectUrl());
        }
        if (change.isFormInput()) {
            response.setHeader("HX-Trigger", "saved");
        }
        response.setHeader("HX-Redirect", change.getRedirectUrl());
        return null;
    }

    /**
     * Applies the user's conflict choices and returns a new review. The request parameter {@code conflictN} names the
     * side chosen for the conflict at index N.
     */
    @PostMapping("/{id}/resolve")
    ModelAndView resolveConflicts(@PathVariable String id, @RequestParam Map<String, String> parameters) {
        ChangeReviewService.PendingReview review = takeReview(id);
        List<MergeConflict> conflicts = review.change().getConflicts();
        Map<MergeConflict, Side> choices = new HashMap<>();
        for (int index = 0; index < conflicts.size(); index++) {
            for (Side side : Side.values()) {
                if (side.name().equals(parameters.get("conflict" + index))) {
                    choices.put(conflicts.get(index), side);
                }
            }
        }
        return reviews.proposeChange(review.project(), () -> review.change().resolveConflicts(choices));
    }

    @PostMapping("/{id}/undo")
    ModelAndView undoChange(@PathVariable OpenProject project, @PathVariable String id) {
        Backup backup = Backup.find(project.getEnvironment(), id)
                .orElseThrow(() -> RequestRejectedException.notFound("That change is too old to be undone."));
        return reviews.proposeChange(
                project,
                "Undo: " + getTitle(project, backup),
                () -> requireNoConflict(backup.undo()),
                project.getUrl() + "/changes");
    }

    /** Removes and returns the pending review {@code id}, or rejects the request if it has expired. */
    private ChangeReviewService.PendingReview takeReview(String id) {
        return reviews.removeReview(id)
                .orElseThrow(() -> RequestRejectedException.notFound(
                        "This review has expired. Go back and review your change again."));
    }

    /** Whether {@code backup} includes a file that {@code project} owns. */
    private boolean belongsTo(OpenProject project, Backup backup) {
        return backup.files().stream()
                .anyMatch(file -> projects.findOwner(project, file).equals(project));
    }

    private static String getTitle(OpenProject project, Backup backup) {
        return new ChangeTitles(project.getEnvironment())
                .findTitle(backup)
                .orElse("Change by a command or an application");
    }

    private static Optional<Backup> applyChange(PendingChange change, OpenProject project) {
        Runnable writer = change.getWriter();
        return writer == null
                ? change.getPlan().apply(project.getEnvironment())
                : change.getPlan().applyThrough(writer);
    }

    private static EditPlan requireNoConflict(EditPlan undo) {
        undo.findFirstConflict().ifPresent(file -> {
            throw RequestRejectedException.invalid(
                    file + " has changed since. Undo the later changes first, or edit it by hand.");
        });
        return undo;
    }
}
