package dev.hookbeans.console.editor;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.forms.Form;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.LruCache;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.DigestUtils;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The file editor: renders a file, validates the posted content and returns its review. */
@Controller
@RequestMapping("/projects/{project}/file")
class EditorController {

    /** The content that an editor page posted. */
    private record EditRequest(
            EditableFile file, EditBuffer buffer, String view, MultiValueMap<String, String> posted) {

        String toFileText() {
            return findForm(file, view)
                    .map(form -> buffer.toFileText(form, posted))
                    .orElseGet(() -> buffer.toFileText(Optional.ofNullable(posted.getFirst("text"))
                            .orElseThrow(() -> RequestRejectedException.invalid(
                                    "This file no longer has that form. Copy what you typed, and reload."))));
        }
    }

    /** The base version of each open editor, for three-way merges with concurrent changes. */
    private final LruCache<String, TextFile> baseVersions = new LruCache<>(200);

    private final ProjectRegistry projects;
    private final ChangeReviewService reviews;

    EditorController(ProjectRegistry projects, ChangeReviewService reviews) {
        this.projects = projects;
        this.reviews = reviews;
    }

    @GetMapping
    String openEditor(
            @PathVariable OpenProject project,
            @RequestParam Path path,
            @RequestParam(defaultValue = "") String view,
            @RequestParam(defaultValue = "false") boolean reveal,
            Model model) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        TextFile base = TextFile.read(accessPolicy.requireReadable(path));
        EditableFile file = EditableFile.classifyFile(path, project, accessPolicy);
        OpenProject owner = projects.findOwner(project, path);
        if (!owner.equals(project) && file.plugin() == null) {
            return "redirect:" + owner.getUrl("/file", "path", path) + (view.matches("[a-z-]+") ? "&view=" + view : "");
        }
        EditBuffer buffer = new EditBuffer(base, reveal);
        boolean binary = base.text().indexOf(0) >= 0;
        Optional<Form> form = view.isEmpty() ? file.forms().stream().findFirst() : findForm(file, view);
        try {
            form.ifPresent(selectedForm ->
                    model.addAttribute("tree", buffer.getDisplayTree()).addAttribute("form", selectedForm));
        } catch (DocumentException e) {
            model.addAttribute("noForm", "This file has no form until it is fixed in the Text view. " + e.reason());
        }
        baseVersions.put(computeVersionKey(base), base);
        model.addAttribute("path", path)
                .addAttribute("file", file)
                .addAttribute("exists", base.exists())
                .addAttribute("binary", binary)
                .addAttribute("base", computeVersionKey(base))
                .addAttribute("text", binary ? "" : buffer.getDisplayText())
                .addAttribute("language", Objects.toString(StringUtils.getFilenameExtension(path.toString()), "text"))
                .addAttribute("reveal", reveal)
                .addAttribute("hasSecrets", !Secrets.maskText(base.text()).equals(base.text()))
                .addAttribute("readOnly", accessPolicy.findReadOnlyReason(path).orElse(null));
        addChecks(file, buffer, base.text(), model);
        return "editor/page";
    }

    @PostMapping
    ModelAndView reviewEdit(
            @PathVariable OpenProject project,
            @RequestParam Path path,
            @RequestParam MultiValueMap<String, String> posted) {
        EditRequest edit =
                parseEditRequest(project, projects.createAccessPolicy(project).requireWritable(path), posted);
        String text = edit.toFileText();
        String next = project.getUrl("/file", "path", path) + "&view="
                + findForm(edit.file(), edit.view()).map(Form::getName).orElse("text");
        SavePlanner planner = new SavePlanner(edit.file(), edit.buffer().base(), text, next);
        return reviews.proposeChange(project, () -> planner.planSave(Map.of()));
    }

    @PostMapping("/check")
    String validateEdit(
            @PathVariable OpenProject project,
            @RequestParam Path path,
            @RequestParam MultiValueMap<String, String> posted,
            Model model) {
        try {
            EditRequest edit = parseEditRequest(
                    project, projects.createAccessPolicy(project).requireReadable(path), posted);
            addChecks(edit.file(), edit.buffer(), edit.toFileText(), model);
        } catch (RequestRejectedException | DocumentException e) {
            model.addAttribute("inputError", e instanceof DocumentException known ? known.reason() : e.getMessage());
        }
        return "editor/checks :: checks";
    }

    private EditRequest parseEditRequest(OpenProject project, Path path, MultiValueMap<String, String> posted) {
        String key = Objects.toString(posted.getFirst("base"), "");
        TextFile base = baseVersions
                .get(key)
                .filter(known -> known.path().equals(path))
                .or(() -> Optional.of(TextFile.read(path))
                        .filter(now -> computeVersionKey(now).equals(key)))
                .orElseThrow(() -> RequestRejectedException.invalid(
                        "The file has changed since this page was opened. Copy what you typed, and reload."));
        return new EditRequest(
                EditableFile.classifyFile(path, project, projects.createAccessPolicy(project)),
                new EditBuffer(base, Boolean.parseBoolean(posted.getFirst("reveal"))),
                Objects.toString(posted.getFirst("view"), "text"),
                posted);
    }

    private static void addChecks(EditableFile file, EditBuffer buffer, String text, Model model) {
        boolean blankAndNew = !buffer.base().exists() && text.isEmpty();
        model.addAttribute(
                "validation",
                blankAndNew
                        ? new EditableFile.ValidationResult(List.of(), null)
                        : file.validator().apply(text));
        if (buffer.isMarkdown()) {
            String shown = buffer.reveal() ? text : Secrets.maskText(text);
            model.addAttribute(
                    "preview",
                    MarkdownRenderer.renderHtml(
                            Markdown.parse(TextFile.of(buffer.base().path(), shown))
                                    .body()));
        }
    }

    private static Optional<Form> findForm(EditableFile file, String view) {
        return file.forms().stream().filter(form -> form.getName().equals(view)).findFirst();
    }

    private static String computeVersionKey(TextFile file) {
        return DigestUtils.md5DigestAsHex((file.path() + "\0" + file.text()).getBytes(StandardCharsets.UTF_8));
    }
}
