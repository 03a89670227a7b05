package dev.hookbeans;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The environment variables and operating system that determine where agent configuration and Hookbeans' state are
 * stored. It is always injected, so that a test can point it at a temporary directory.
 */
public record UserEnvironment(Map<String, String> variables, OperatingSystem os) {

    /** The platforms on which agents use different file locations. */
    public enum OperatingSystem {
        LINUX,
        MACOS,
        WINDOWS;

        public static OperatingSystem current() {
            String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
            if (name.startsWith("windows")) {
                return WINDOWS;
            }
            return name.startsWith("mac") ? MACOS : LINUX;
        }
    }

    public UserEnvironment {
        variables = Map.copyOf(variables);
    }

    /** The environment of this process. */
    public static UserEnvironment system() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putIfAbsent("HOME", System.getProperty("user.home")); // A service may run without this variable.
        return new UserEnvironment(variables, OperatingSystem.current());
    }

    /** Returns an environment whose directories, including the managed one, are all under {@code home}. */
    public static UserEnvironment isolated(Path home) {
        String managed = home.resolve("managed").toString();
        return new UserEnvironment(
                Map.of("HOME", home.toString(), "USERPROFILE", home.toString(), "HOOKBEANS_MANAGED_DIR", managed),
                OperatingSystem.current());
    }

    public UserEnvironment with(String name, String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(name, value);
        return new UserEnvironment(changed, os);
    }

    /** Returns the path in {@code variable}, or empty if it is unset or empty. */
    public Optional<Path> folder(String variable) {
        return Optional.ofNullable(variables.get(variable))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }

    /** Returns the home directory from {@code HOME} ({@code USERPROFILE} on Windows), as the agents do. */
    public Path home() {
        return folder(os == OperatingSystem.WINDOWS ? "USERPROFILE" : "HOME")
                .orElseThrow(() -> new IllegalStateException(
                        "This environment defines neither HOME nor USERPROFILE for its operating system."));
    }

    public Path claudeConfigDir() {
        return folder("CLAUDE_CONFIG_DIR").orElseGet(() -> home().resolve(".claude"));
    }

    /**
     * Returns the file in which Claude Code stores sign-in, trust and personal MCP servers. Hookbeans never writes it.
     */
    public Path claudeStateFile() {
        return folder("CLAUDE_CONFIG_DIR").orElseGet(this::home).resolve(".claude.json");
    }

    /** The directory of an organisation's managed Claude Code policy; {@code HOOKBEANS_MANAGED_DIR} overrides it. */
    public Path managedDir() {
        return folder("HOOKBEANS_MANAGED_DIR")
                .orElseGet(() -> Path.of(
                        switch (os) {
                            case LINUX -> "/etc/claude-code";
                            case MACOS -> "/Library/Application Support/ClaudeCode";
                            case WINDOWS -> "C:\\Program Files\\ClaudeCode";
                        }));
    }

    /** The directory of registered applications, tokens, the store, logs and backups. Only its owner may read it. */
    public Path stateDir() {
        return folder("XDG_STATE_HOME")
                .orElseGet(() -> home().resolve(".local").resolve("state"))
                .resolve("hookbeans");
    }

    /** Omits the variables' values, which may contain API keys. */
    @Override
    public String toString() {
        return "UserEnvironment[" + os + ", " + variables.size() + " variables]";
    }
}
