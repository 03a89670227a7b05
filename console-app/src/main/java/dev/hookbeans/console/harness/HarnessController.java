package dev.hookbeans.console.harness;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.harness.internal.GateMode;
import dev.hookbeans.harness.internal.HarnessCheck;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.ProjectPreferences;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.scan.ScanResult;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.InstallStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The Harness pages: status, preferences and the pattern playground. */
@Controller
@RequestMapping("/projects/{project}/harness")
class HarnessController {

    private static final int SHOWN_MATCHES = 50;
    private static final String SAMPLE_PATH = "src/test/java/OrderTests.java";
    private static final String SAMPLE = """
            import com.fasterxml.jackson.databind.ObjectMapper;

            @SpringBootTest
            class OrderTests {
                @MockBean
                Clock clock;
            }
            """;

    private final Map<UserEnvironment, HarnessService> harnesses = new ConcurrentHashMap<>();

    @GetMapping
    String showOverview(@PathVariable OpenProject project, Model model) {
        HarnessProject harness = getHarness(project).openProject(project.getRoot());
        model.addAttribute("view", new HarnessView(harness))
                .addAttribute("harness", harness)
                .addAttribute(
                        "obstacles",
                        harness.isOn() ? findObstacles(harness.getRoot(), project.getEnvironment()) : List.of())
                .addAttribute("findings", HarnessCheck.collectFindings(harness, project.getEnvironment()));
        return "harness/overview";
    }

    /** Returns the reasons why agents do not run the installed entries of the applications that provide the harness. */
    private static List<String> findObstacles(Path root, UserEnvironment environment) {
        return HookInstallation.listRegistered(environment).stream()
                .filter(application -> application.readRegistration().stream()
                        .flatMap(registration -> registration.hooks().stream())
                        .anyMatch(hook -> hook.name().startsWith(HarnessService.HOOK_NAME_PREFIX)))
                .flatMap(application -> ApplicationHealth.check(application, root).agents().stream())
                .filter(InstallStatus::hasEntries)
                .flatMap(status -> status.obstacles().stream())
                .distinct()
                .toList();
    }

    @PostMapping("/switch")
    String setEnabled(@PathVariable OpenProject project, @RequestParam boolean on, RedirectAttributes redirect) {
        if (!on) {
            HarnessProject harness = getHarness(project).openProject(project.getRoot());
            redirect.addFlashAttribute(
                    "keptFiles",
                    harness.findEditedSkillFiles().stream()
                            .map(file -> harness.getRoot().relativize(file).toString())
                            .toList());
        }
        return updatePreferences(project, preferences -> preferences.withSwitch(on));
    }

    @PostMapping("/gate")
    String setGateMode(@PathVariable OpenProject project, @RequestParam String mode) {
        try {
            GateMode gateMode = GateMode.parsePreference(mode);
            return updatePreferences(project, preferences -> preferences.withGate(gateMode));
        } catch (IllegalArgumentException e) {
            throw RequestRejectedException.invalid(String.valueOf(e.getMessage()));
        }
    }

    @GetMapping("/playground")
    String showPlayground(@PathVariable OpenProject project, Model model) {
        HarnessProject harness = getHarness(project).openProject(project.getRoot());
        String version = harness.getPacks().stream()
                .flatMap(pack -> harness.findLibraryVersion(pack).stream())
                .findFirst()
                .map(Version::text)
                .orElse("4.2.0");
        return scanText(project, SAMPLE_PATH, version, SAMPLE, model);
    }

    /** Scans {@code text}. No file is read: {@code path} only selects the patterns and the language. */
    @PostMapping("/playground")
    String scanText(
            @PathVariable OpenProject project,
            @RequestParam String path,
            @RequestParam String version,
            @RequestParam String text,
            Model model) {
        HarnessService harness = getHarness(project);
        HarnessProject harnessProject = harness.openProject(project.getRoot());
        Path file = harnessProject
                .getRoot()
                .resolve(path.strip().replaceAll("[\\p{Cntrl}<>:\"|?*]", "_"))
                .normalize();
        List<PackPattern> patterns =
                PatternScanner.filterByPath(harnessProject.getEnabledPatterns(), harnessProject.getRoot(), file)
                        .stream()
                        .filter(PackPattern::appliesToFiles)
                        .toList();
        Optional<Version> parsedVersion = Version.parse(version.strip().replaceFirst("^[vV]", ""));
        ScanResult result = harness.getScanner().scanText(patterns, file, text, _ -> parsedVersion);
        model.addAttribute("path", path)
                .addAttribute("versionInvalid", parsedVersion.isEmpty())
                .addAttribute("version", version)
                .addAttribute("text", text)
                .addAttribute("covering", patterns.size())
                .addAttribute("unscannable", !text.isEmpty() && !PatternScanner.isScannable(text))
                .addAttribute("total", result.matches().size())
                .addAttribute(
                        "matches",
                        result.matches().stream().limit(SHOWN_MATCHES).toList())
                .addAttribute("findings", result.findings());
        return "harness/playground";
    }

    private String updatePreferences(OpenProject project, UnaryOperator<ProjectPreferences> change) {
        HarnessProject harness = getHarness(project).openProject(project.getRoot());
        harness.withPreferences(change.apply(harness.getPreferences())).save();
        return "redirect:" + project.getUrl() + "/harness";
    }

    private HarnessService getHarness(OpenProject project) {
        return harnesses.computeIfAbsent(project.getEnvironment(), HarnessService::new);
    }
}
