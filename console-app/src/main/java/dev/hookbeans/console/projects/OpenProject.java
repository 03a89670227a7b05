package dev.hookbeans.console.projects;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.project.ClaudeProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;
import org.springframework.web.util.UriUtils;

/**
 * A project that is open in the console. A controller method under {@code /projects/{project}} receives it as {@code
 * @PathVariable OpenProject project}.
 */
public final class OpenProject {

    /** A doctor, with the installed plugins for which it was created. */
    private record CachedDoctor(InstalledPlugins installed, Doctor doctor) {}

    private final ClaudeProject claude;
    private final String id;
    private volatile @Nullable CachedDoctor cachedDoctor;

    OpenProject(ClaudeProject claude, String idKey) {
        this.claude = claude;
        String hash = DigestUtils.md5DigestAsHex((claude.root() + "\0" + idKey).getBytes(StandardCharsets.UTF_8));
        this.id = getName().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-") + "-" + hash.substring(0, 20);
    }

    public ClaudeProject getClaudeProject() {
        return claude;
    }

    /** Returns a doctor, which is cached until the installed plugins change because it reads their records once. */
    public Doctor getDoctor() {
        InstalledPlugins installed = claude.installedPlugins();
        CachedDoctor cached = cachedDoctor;
        if (cached == null || !cached.installed().equals(installed)) {
            cached = new CachedDoctor(installed, Doctor.of(getEnvironment()));
            cachedDoctor = cached;
        }
        return cached.doctor();
    }

    public Path getRoot() {
        return claude.root();
    }

    /** Returns the user's environment, or the demo's isolated one. */
    public UserEnvironment getEnvironment() {
        return claude.environment();
    }

    public String getName() {
        Path name = getRoot().getFileName();
        return (name == null ? getRoot() : name).toString();
    }

    /** Returns a URL-safe id that is stable across restarts and cannot be guessed without the user's key. */
    public String getId() {
        return id;
    }

    public String getUrl() {
        return "/projects/" + getId();
    }

    /** Returns the URL of one of the project's pages, with one query parameter. */
    public String getUrl(String page, String parameter, Object value) {
        return getUrl() + page + "?" + parameter + "=" + UriUtils.encode(value.toString(), StandardCharsets.UTF_8);
    }
}
