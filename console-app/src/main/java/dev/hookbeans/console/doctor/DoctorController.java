package dev.hookbeans.console.doctor;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.view.Page;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.document.Finding;
import java.nio.file.Path;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** The Doctor page: lists, filters, fixes and exports findings. */
@Controller
@RequestMapping("/projects/{project}/doctor")
class DoctorController {

    private final DoctorService doctorService;
    private final ProjectRegistry projects;
    private final ChangeReviewService reviews;

    DoctorController(DoctorService doctorService, ProjectRegistry projects, ChangeReviewService reviews) {
        this.doctorService = doctorService;
        this.projects = projects;
        this.reviews = reviews;
    }

    @GetMapping
    String listFindings(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String severity,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "false") boolean fixable,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        DoctorService.ProjectFindings projectFindings = doctorService.getFindings(project);
        List<Finding> matching = projectFindings.findings().stream()
                .filter(finding ->
                        severity.isEmpty() || finding.severity().name().equalsIgnoreCase(severity))
                .filter(finding -> !fixable || finding.fix().isPresent())
                .filter(finding -> q.isBlank()
                        || Page.matchesSearch(
                                q, finding.code() + " " + finding.origin().file() + " " + finding.message()))
                .toList();
        model.addAttribute("projectFindings", projectFindings)
                .addAttribute("findings", Page.of(matching, page, 50))
                .addAttribute("severity", severity)
                .addAttribute("onlyFixable", fixable);
        return "doctor/page";
    }

    @PostMapping
    String rerunChecks(@PathVariable OpenProject project) {
        projects.invalidateCaches();
        return "redirect:" + project.getUrl() + "/doctor";
    }

    /**
     * Opens the review of a finding's fix.
     *
     * @param message the hash code of the finding's message
     * @param next the URL to return to; the Doctor page is used unless it is a valid URL of {@code project}
     */
    @PostMapping("/fix")
    ModelAndView proposeFix(
            @PathVariable OpenProject project,
            @RequestParam String code,
            @RequestParam Path path,
            @RequestParam int line,
            @RequestParam int message,
            @RequestParam String next) {
        return reviews.proposeChange(
                project,
                "Fix " + code,
                () -> doctorService
                        .streamFindingsIn(project, path)
                        .filter(finding -> finding.code().equals(code)
                                && finding.origin().line() == line
                                && finding.message().hashCode() == message)
                        .flatMap(finding -> finding.fix().stream())
                        .findFirst()
                        .orElseThrow(() -> RequestRejectedException.notFound(
                                "That finding no longer exists at this line. Reload the page.")),
                next.startsWith(project.getUrl()) && next.matches("[\\p{Graph}&&[^{}]]*")
                        ? next
                        : project.getUrl() + "/doctor");
    }

    @GetMapping("/findings.{format:json|sarif}")
    ResponseEntity<String> exportFindings(@PathVariable OpenProject project, @PathVariable String format) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        Examination examination = new Examination(doctorService.getFindings(project).examination().results().stream()
                .map(result -> new Examination.TargetResult(
                        result.target(),
                        result.findings().stream()
                                .map(accessPolicy::redactFinding)
                                .toList()))
                .toList());

        JsonNode json = format.equals("sarif") ? examination.toSarif(project.getRoot()) : examination.toJson();
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=findings." + format)
                .body(json.toPrettyString());
    }
}
