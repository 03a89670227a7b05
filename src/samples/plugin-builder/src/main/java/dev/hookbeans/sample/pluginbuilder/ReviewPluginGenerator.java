package dev.hookbeans.sample.pluginbuilder;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Command;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginDefinition;
import dev.hookbeans.settings.HookHandler;
import java.nio.file.Path;
import java.util.List;

/** {@code java -jar plugin-builder.jar DIR} writes the plugin to DIR, or updates the plugin that is there. */
final class ReviewPluginGenerator {

    private ReviewPluginGenerator() {}

    static PluginDefinition definePlugin() {
        return Plugin.named("review-kit")
                .version("1.0.0")
                .description("Reviews a change as this team does")
                .author("The platform team")
                .add(Skill.named("checklist")
                        .description("The team's review checklist. Use before a commit.")
                        .body("Check that each new branch has a test, and that no migration was edited."))
                .add(Subagent.named("reviewer")
                        .description("Reviews the uncommitted change")
                        .tools("Read", "Grep", "Glob")
                        .body("Follow the skill review-kit:checklist. Report what you find, and change nothing."))
                .add(Command.named("review")
                        .description("Review the change")
                        .body("Have the reviewer look at $ARGUMENTS."))
                .script("scripts/branch.sh", "#!/bin/sh\ngit status --short --branch\n")
                .hook("SessionStart", "startup", HookHandler.command("\"${CLAUDE_PLUGIN_ROOT}/scripts/branch.sh\""))
                .build(); // Validates, and throws with every error that it finds.
    }

    /** Writes the plugin and returns the doctor's findings for the directory, including files that users added. */
    static List<Finding> writePlugin(Path directory, UserEnvironment environment) {
        EditPlan plan = definePlugin().sync(directory); // Throws if it would replace a file that was edited.
        System.out.print(plan.diff());
        plan.apply(environment);
        return Doctor.of(environment).check(Plugin.load(directory));
    }

    public static void main(String[] args) {
        List<Finding> findings =
                writePlugin(Path.of(args.length > 0 ? args[0] : "review-kit"), UserEnvironment.system());
        findings.forEach(finding -> System.out.println(finding.origin() + ": " + finding.message()));
        System.exit(findings.isEmpty() ? 0 : 1);
    }
}
