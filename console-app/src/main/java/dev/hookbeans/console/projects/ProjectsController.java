package dev.hookbeans.console.projects;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.Store;
import dev.hookbeans.store.StoreException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;

/** The Projects page: opens and closes projects. */
@Controller
class ProjectsController {

    private final ProjectRegistry projects;
    private final UserEnvironment environment;
    private final Store store;
    private final DemoProject demo;

    ProjectsController(ProjectRegistry projects, UserEnvironment environment, Store store, DemoProject demo) {
        this.demo = demo;
        this.projects = projects;
        this.environment = environment;
        this.store = store;
    }

    @GetMapping("/")
    String redirectToProject(@RequestAttribute OpenProject project) {
        return "redirect:" + project.getUrl();
    }

    @GetMapping("/projects")
    String listProjects(Model model) {
        model.addAttribute("seen", findJournalProjects());
        return "projects/list";
    }

    @PostMapping("/projects")
    String addProject(@RequestParam String folder, Model model) {
        Optional<Path> root = parseExistingDirectory(folder).or(() -> parseExistingDirectory(folder.strip()));
        if (root.isEmpty()) {
            model.addAttribute("folder", folder).addAttribute("rejected", true);
            return listProjects(model);
        }
        return "redirect:" + projects.addProject(root.get()).getUrl();
    }

    @PostMapping("/projects/demo")
    String openDemo() {
        return "redirect:" + demo.openDemo().getUrl();
    }

    @PostMapping("/projects/{project}/close")
    String closeProject(@PathVariable OpenProject project) {
        projects.removeProject(project);
        return "redirect:/projects";
    }

    private List<Path> findJournalProjects() {
        List<Path> open =
                projects.listProjects().stream().map(OpenProject::getRoot).toList();
        try {
            return store.journal().listFilterValues(FilterField.PROJECT, 30).stream()
                    .flatMap(folder -> parseExistingDirectory(folder).stream())
                    .filter(root -> !open.contains(root))
                    .toList();
        } catch (StoreException _) {
            // The list is only a suggestion, and the Activity page reports the failure.
            return List.of();
        }
    }

    private Optional<Path> parseExistingDirectory(String text) {
        try {
            Path path = text.equals("~") || text.startsWith("~/")
                    ? environment.home().resolve("." + text.substring(1))
                    : Path.of(text);
            return Optional.of(path.normalize()).filter(Path::isAbsolute).filter(Files::isDirectory);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
