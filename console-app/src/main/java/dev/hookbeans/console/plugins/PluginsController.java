package dev.hookbeans.console.plugins;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.projects.RefreshingProjectCache;
import dev.hookbeans.console.view.Page;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginManifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.node.MissingNode;

/** The plugin list and a plugin's detail page. */
@Controller
@RequestMapping("/projects/{project}")
class PluginsController {

    private final ProjectRegistry projects;
    private final RefreshingProjectCache<PluginCatalog> catalogs;

    PluginsController(ProjectRegistry projects) {
        this.projects = projects;
        this.catalogs = new RefreshingProjectCache<>(
                project -> PluginCatalog.of(project, projects.createAccessPolicy(project)),
                PluginCatalog::countEntries);
    }

    @GetMapping("/plugins")
    String listPlugins(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String tab,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        PluginCatalog catalog = catalogs.get(project);
        String defaultTab = catalog.local().isEmpty() && !catalog.installed().isEmpty() ? "installed" : "local";
        String selectedTab = tab.matches("local|installed|offered") ? tab : defaultTab;
        List<PluginCatalog.Entry> all = switch (selectedTab) {
            case "installed" -> catalog.installed();
            case "offered" -> catalog.offered();
            default -> catalog.local();
        };
        List<PluginCatalog.Entry> matching = q.isBlank()
                ? all
                : all.stream()
                        .filter(each -> Page.matchesSearch(
                                q, each.name() + " " + each.marketplace() + " " + each.description()))
                        .toList();
        model.addAttribute("catalog", catalog)
                .addAttribute("tab", selectedTab)
                .addAttribute("none", all.isEmpty())
                .addAttribute("plugins", Page.of(matching, page, 50));
        return "plugins/list";
    }

    @GetMapping("/plugin")
    String showPlugin(
            @PathVariable OpenProject project,
            @RequestParam Path path,
            @RequestParam(defaultValue = "") String entry,
            Model model) {
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        PluginTarget target = PluginTarget.requireTarget(project, accessPolicy, path, entry);
        Optional<InstalledPlugin> install = target.install();
        accessPolicy.requireReadable(path.resolve(PluginManifest.PATH));
        Plugin plugin = target.scan(FileView.disk()).load();
        Optional<Path> source = install.filter(InstalledPlugin::isCachedCopy)
                .flatMap(InstalledPlugin::sourceDirectory)
                .filter(Files::isDirectory)
                .filter(accessPolicy::isReadable);
        model.addAttribute("plugin", plugin)
                .addAttribute(
                        "description",
                        Secrets.mask(plugin.manifest().description().orElse("")))
                .addAttribute("install", install.orElse(null))
                .addAttribute("entry", target.getEntryParameter())
                .addAttribute(
                        "missingDependencies",
                        install.filter(InstalledPlugin::isEnabled)
                                .map(_ -> project.getClaudeProject()
                                        .installedPlugins()
                                        .findMissingDependencies(plugin))
                                .orElse(List.of()))
                .addAttribute(
                        "source",
                        source.filter(directory -> accessPolicy
                                        .findReadOnlyReason(directory)
                                        .isEmpty())
                                .orElse(null))
                .addAttribute(
                        "repository",
                        findRepository(project, target).map(Secrets::mask).orElse(null))
                .addAttribute(
                        "differing",
                        source.map(directory -> install.orElseThrow().findFilesDifferingFrom(directory))
                                .orElse(List.of()))
                .addAttribute("readOnly", accessPolicy.findReadOnlyReason(path).orElse(null))
                .addAttribute("findings", project.getDoctor().check(plugin))
                .addAttribute(
                        "components",
                        plugin.components().all().stream()
                                .filter(each -> accessPolicy.isReadable(each.file()))
                                .toList())
                .addAttribute(
                        "hooks",
                        plugin.hooks().stream()
                                .filter(each ->
                                        accessPolicy.isReadable(each.origin().file()))
                                .toList())
                .addAttribute(
                        "servers",
                        plugin.mcpServers().stream()
                                .filter(each ->
                                        accessPolicy.isReadable(each.origin().file()))
                                .toList())
                .addAttribute("files", PluginLocator.listFiles(path))
                .addAttribute("manifestFile", path.resolve(PluginManifest.PATH))
                .addAttribute(
                        "entryOrigin",
                        target.listing()
                                .filter(_ -> !target.hasManifest())
                                .map(listed -> JsonDocument.read(listed.getMarketplaceFile())
                                        .origin(listed.getEntryPointer()))
                                .orElse(null))
                .addAttribute(
                        "hooksFile",
                        plugin.hooks().stream()
                                .map(hook -> hook.origin().file())
                                .findFirst()
                                .orElse(path.resolve("hooks/hooks.json")))
                .addAttribute(
                        "serversFile",
                        plugin.mcpServers().stream()
                                .map(server -> server.origin().file())
                                .findFirst()
                                .orElse(path.resolve(".mcp.json")))
                .addAttribute(
                        "kinds",
                        List.of(
                                ComponentKind.SKILL,
                                ComponentKind.COMMAND,
                                ComponentKind.AGENT,
                                ComponentKind.OUTPUT_STYLE));
        return "plugins/plugin";
    }

    /** Returns the address of the repository that the plugin, or else its marketplace, was fetched from. */
    private static Optional<String> findRepository(OpenProject project, PluginTarget target) {
        return project.getClaudeProject().installedPlugins().marketplaces().entrySet().stream()
                .filter(marketplace -> target.install()
                        .map(install -> install.marketplace().equals(marketplace.getKey()))
                        .orElseGet(() ->
                                target.root().startsWith(marketplace.getValue().root())))
                .flatMap(marketplace -> Stream.of(
                        marketplace
                                .getValue()
                                .entry(target.install()
                                        .map(InstalledPlugin::name)
                                        .orElseGet(target::getName))
                                .map(entry -> entry.manifest().json().path("source"))
                                .orElse(MissingNode.getInstance()),
                        JsonDocument.read(project.getEnvironment()
                                        .claudeConfigDir()
                                        .resolve("plugins/known_marketplaces.json"))
                                .at(JsonDocument.pointer("", marketplace.getKey(), "source"))))
                .flatMap(source -> source
                        .path("url")
                        .stringValueOpt()
                        .or(() -> source.path("repo").stringValueOpt().map("https://github.com/"::concat))
                        .stream())
                .findFirst();
    }
}
