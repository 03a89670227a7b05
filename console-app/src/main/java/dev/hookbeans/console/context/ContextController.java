package dev.hookbeans.console.context;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.plugins.PluginFileEdits;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.projects.RefreshingProjectCache;
import dev.hookbeans.console.view.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The Context page: lists what a session loads, and creates project and user components. */
@Controller
@RequestMapping("/projects/{project}/context")
class ContextController {

    private static final int PAGE_SIZE = 100;

    private final RefreshingProjectCache<SessionContext> contexts = new RefreshingProjectCache<>(
            project -> SessionContext.of(project.getClaudeProject()), SessionContext::pluginCount);
    private final ProjectRegistry projects;
    private final ChangeReviewService reviews;

    ContextController(ProjectRegistry projects, ChangeReviewService reviews) {
        this.projects = projects;
        this.reviews = reviews;
    }

    @GetMapping
    String showContext(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        SessionContext context = contexts.get(project);
        List<SessionContext.Item> matching = Stream.concat(
                        context.instructions().stream(), context.components().stream())
                .filter(item -> q.isBlank()
                        || Page.matchesSearch(
                                q,
                                String.join(
                                        " ",
                                        item.kind(),
                                        item.scope(),
                                        item.name(),
                                        item.file().toString())))
                .toList();
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        List<Path> creatableFiles = Stream.of(
                        project.getRoot().resolve("CLAUDE.md"),
                        project.getRoot().resolve("CLAUDE.local.md"),
                        project.getEnvironment().claudeConfigDir().resolve("CLAUDE.md"))
                .filter(file -> Files.notExists(file) && accessPolicy.isReadable(file))
                .toList();
        model.addAttribute("sessionContext", context)
                .addAttribute("items", Page.of(matching, page, PAGE_SIZE))
                .addAttribute("creatableFiles", creatableFiles)
                .addAttribute("kinds", ComponentKind.values());
        return "context/page";
    }

    @PostMapping("/create")
    ModelAndView createComponent(
            @PathVariable OpenProject project,
            @RequestParam ComponentKind kind,
            @RequestParam String name,
            @RequestParam String description,
            @RequestParam(defaultValue = "project") String scope) {
        Path directory = scope.equals("user")
                ? project.getEnvironment().claudeConfigDir()
                : project.getRoot().resolve(".claude");
        Path file = directory.resolve(kind.defaultPath(PluginFileEdits.requireValidName(name)));
        return reviews.proposeChange(
                project,
                "Add the " + kind.label() + " " + name,
                () -> PluginFileEdits.planCreate(file, PluginFileEdits.renderComponent(kind, name, description)),
                project.getUrl("/file", "path", file));
    }
}
