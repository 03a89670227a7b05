package dev.hookbeans.console.changes;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.internal.GitExclusion;
import dev.hookbeans.internal.LruCache;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.servlet.ModelAndView;

/**
 * Shows a change's diff and new findings before it is saved. The plan stays on the server, so the saved diff is the
 * reviewed one. A form that posts to a controller that returns a review needs {@code hx-post} and {@code
 * hx-target="#review"}.
 */
@Component
public class ChangeReviewService {

    /** A change that awaits confirmation, with the {@code planner} that recreates it after a conflict. */
    record PendingReview(OpenProject project, PendingChange change, Supplier<PendingChange> planner) {}

    private final LruCache<String, PendingReview> pendingReviews = new LruCache<>(50);
    private final ProjectRegistry projects;
    private final ConsequenceAnalyzer consequenceAnalyzer;

    ChangeReviewService(ProjectRegistry projects, ConsequenceAnalyzer consequenceAnalyzer) {
        this.consequenceAnalyzer = consequenceAnalyzer;
        this.projects = projects;
    }

    /**
     * Returns the review of a change. {@code planner} must read the files on each call: it runs again if one changes
     * before the user confirms. {@code redirectUrl} is the URL to redirect to after the save.
     */
    public ModelAndView proposeChange(
            OpenProject project, String title, Supplier<EditPlan> planner, String redirectUrl) {
        return proposeChange(project, () -> new PendingChange(title, planner.get(), redirectUrl));
    }

    public ModelAndView proposeChange(OpenProject project, Supplier<PendingChange> planner) {
        PendingChange change = runPlanner(planner);
        requireWritable(project, change.getPlan());
        change.getPlan().files().stream()
                .filter(file -> change.getPlan().text(file).isPresent())
                .filter(file -> GitExclusion.of(file)
                        .filter(exclusion -> exclusion.isTracked(project.getEnvironment()))
                        .isPresent())
                .forEach(file -> change.addRiskWarning(
                        "Git tracks " + file
                                + ", so your next commit may publish these settings. Run `git rm --cached` on it first.",
                        "Save anyway"));
        List<Finding> findings = Stream.concat(
                        change.getFindings().stream(),
                        consequenceAnalyzer.findAddedFindings(project, change.getPlan()).stream())
                .map(Finding::withoutFix)
                .distinct()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
        String id = UUID.randomUUID().toString();
        pendingReviews.put(id, new PendingReview(project, change, planner));
        return new ModelAndView(isDialogRequest() ? "changes/review :: dialog-content" : "changes/review")
                .addObject("id", id)
                .addObject("change", change)
                .addObject("findings", findings)
                .addObject("diffs", FileDiff.of(change.getPlan()));
    }

    /**
     * Converts an {@link IllegalArgumentException} from {@code planner}, such as for an unsupported event, to a 400
     * response.
     */
    private static PendingChange runPlanner(Supplier<PendingChange> planner) {
        try {
            return planner.get();
        } catch (IllegalArgumentException e) {
            throw RequestRejectedException.invalid(String.valueOf(e.getMessage()));
        }
    }

    Optional<PendingReview> removeReview(String id) {
        return pendingReviews.remove(id);
    }

    void requireWritable(OpenProject project, EditPlan plan) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        plan.files().forEach(accessPolicy::requireWritable);
    }

    static boolean isDialogRequest() {
        var request = ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        return request.getHeader("HX-Request") != null;
    }
}
