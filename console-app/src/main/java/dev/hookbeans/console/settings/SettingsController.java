package dev.hookbeans.console.settings;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.view.Page;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.mcp.McpServers;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The Settings table, a key's detail page, and the MCP servers page. */
@Controller
@RequestMapping("/projects/{project}")
class SettingsController {

    /** The value of a key in one settings file, and whether it is the effective one. */
    record ScopeValue(SettingsFile file, @Nullable Setting setting, boolean effective) {}

    private final ProjectRegistry projects;

    SettingsController(ProjectRegistry projects) {
        this.projects = projects;
    }

    @GetMapping("/settings")
    String listSettings(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "false") boolean reveal,
            Model model) {
        Settings settings = project.getClaudeProject().settings();
        List<SettingsFile> files = listFiles(settings);
        List<SettingRow> rows = listRows(project).stream()
                .filter(row -> q.isBlank()
                        || Page.matchesSearch(
                                q,
                                row.key() + " " + row.setting().scope() + " "
                                        + row.setting().value()))
                .toList();
        List<Finding> dropped = files.stream()
                .flatMap(file -> file.findings().stream())
                .filter(finding -> finding.severity() == Severity.ERROR)
                .limit(10)
                .toList();
        model.addAttribute("files", files)
                .addAttribute(
                        "scopes",
                        files.stream().map(SettingsFile::scope).distinct().toList())
                .addAttribute("dropped", dropped)
                .addAttribute("ignored", new IgnoredSettings(project.getClaudeProject()))
                .addAttribute("rows", Page.of(rows, page, 100))
                .addAttribute("searched", !q.isBlank())
                .addAttribute("reveal", reveal);
        return "settings/table";
    }

    @GetMapping("/settings/key")
    String showKey(
            @PathVariable OpenProject project,
            @RequestParam String at,
            @RequestParam Optional<Integer> element,
            @RequestParam(defaultValue = "false") boolean reveal,
            Model model) {
        SettingRow row = listRows(project).stream()
                .filter(each -> element.map(hash -> each.isElementOf(at, hash))
                        .orElseGet(() -> each.pointer().equals(at)))
                // Elements that differ only in a secret have the same hash.
                .min(Comparator.comparing(each -> !each.pointer().equals(at)))
                .orElseThrow(() -> RequestRejectedException.notFound(
                        element.isPresent() ? "That element is no longer in the list." : "No scope sets " + at + "."));
        IgnoredSettings ignored = new IgnoredSettings(project.getClaudeProject());
        Setting effective = ignored.findApplied(row).orElse(row.setting());
        List<ScopeValue> scopeValues = new ArrayList<>();
        for (SettingsFile file : listFiles(project.getClaudeProject().settings())) {
            Setting occurrence = Stream.concat(Stream.of(row.setting()), row.setting().shadows().stream())
                    .filter(each -> each.origin().file().equals(file.path()))
                    .findFirst()
                    .orElse(null);
            scopeValues.add(new ScopeValue(file, occurrence, effective.equals(occurrence)));
        }
        Collections.reverse(scopeValues);
        model.addAttribute("row", row)
                .addAttribute("scopeValues", scopeValues)
                .addAttribute("ignoredReason", ignored.findIgnoredReason(row))
                .addAttribute("scopes", SettingChangeController.WRITABLE_SCOPES)
                .addAttribute(
                        "value",
                        SettingRow.toDisplayText(
                                reveal ? row.setting().value() : row.setting().masked()))
                .addAttribute(
                        "hasSecrets",
                        !row.setting().masked().equals(row.setting().value()))
                .addAttribute("reveal", reveal);
        return "settings/key";
    }

    @GetMapping("/mcp")
    String listMcpServers(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        McpServers servers = project.getClaudeProject().mcpServers();
        List<McpServers.ConfiguredServer> matching = servers.all().stream()
                .filter(server -> q.isBlank()
                        || Page.matchesSearch(
                                q,
                                server.entry().name() + " "
                                        + server.entry().server().summary()))
                .toList();
        model.addAttribute("servers", Page.of(matching, page, 50))
                .addAttribute("searched", !q.isBlank())
                .addAttribute("findings", servers.findings().stream().limit(10).toList())
                .addAttribute("projectFile", project.getRoot().resolve(".mcp.json"));
        return "settings/mcp";
    }

    private List<SettingRow> listRows(OpenProject project) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        return project.getClaudeProject().settings().get("").map(SettingRow::flattenSettings).orElse(List.of()).stream()
                .filter(row -> accessPolicy.isDisplayable(row.setting().origin().file()))
                .toList();
    }

    private static List<SettingsFile> listFiles(Settings settings) {
        return settings.files().stream()
                .filter(file -> file.scope() != SettingsScope.PLUGIN || file.exists())
                .toList();
    }
}
