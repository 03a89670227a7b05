package dev.hookbeans.install.internal.protection;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The variables with which a script may name an agent's directory, such as {@code CODEX_HOME}. */
final class AgentVariables {

    private static final Pattern NAME = Pattern.compile("(?<!\\w)[A-Z][A-Z_]{0,40}_(?:HOME|DIR)\\b");
    private static final int MAX_NAME_COUNT = 32;

    private AgentVariables() {}

    /** Returns the environment, with the default directory for each such variable that the script uses and it lacks. */
    static Map<String, String> addDefaults(String script, UserEnvironment environment, Path projectRoot) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.putIfAbsent("HOME", environment.home().toString());
        variables.putIfAbsent("CLAUDE_PROJECT_DIR", projectRoot.toString());
        variables.putIfAbsent(
                "XDG_STATE_HOME", environment.stateDir().resolveSibling("").toString());
        variables.remove("PWD");
        Path probe = environment.home().resolve("hookbeans-probe");
        for (String name : NAME.matcher(script)
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(used -> !variables.containsKey(used))
                .limit(MAX_NAME_COUNT)
                .toList()) {
            // A variable belongs to the agent whose file moves when it is set.
            Map<String, String> probed = new HashMap<>(environment.variables());
            probed.put(name, probe.toString());
            for (AgentAdapter agent : AgentAdapter.all()) {
                Path moved =
                        agent.getConfigFile(Scope.USER, projectRoot, new UserEnvironment(probed, environment.os()));
                if (moved.startsWith(probe)) {
                    String parents = "../".repeat(moved.getNameCount() - probe.getNameCount());
                    variables.put(
                            name,
                            agent.getConfigFile(Scope.USER, projectRoot, environment)
                                    .resolve(parents)
                                    .normalize()
                                    .toString());
                }
            }
        }
        return variables;
    }
}
