package dev.hookbeans.console.changes;

import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Finds what a plan would add to a project's findings. */
@Component
class ConsequenceAnalyzer {

    private final List<ChangeCheck> checks;

    ConsequenceAnalyzer(List<ChangeCheck> checks) {
        this.checks = checks;
    }

    List<Finding> findAddedFindings(OpenProject project, EditPlan plan) {
        if (plan.isEmpty()) {
            return List.of();
        }
        Map<String, List<Finding>> after =
                runChecks(project, project.getClaudeProject().withUnsaved(plan), plan);
        if (after.isEmpty()) {
            return List.of();
        }
        Map<String, List<Finding>> before =
                runChecks(project, project.getClaudeProject().withUnsaved(EditPlan.none()), plan);
        return after.entrySet().stream()
                .filter(group -> group.getValue().size()
                        > before.getOrDefault(group.getKey(), List.of()).size())
                .flatMap(group -> group.getValue().stream())
                .toList();
    }

    private Map<String, List<Finding>> runChecks(OpenProject project, ClaudeProject state, EditPlan plan) {
        return checks.stream()
                .flatMap(check -> check.checkProject(project, state, plan.files()).stream())
                .map(Finding::withoutFix)
                .distinct()
                .collect(Collectors.groupingBy(
                        ConsequenceAnalyzer::getIdentity, LinkedHashMap::new, Collectors.toList()));
    }

    /** Returns a comparison key without line numbers and list indexes, which an unrelated edit shifts. */
    private static String getIdentity(Finding finding) {
        return finding.code() + "\0" + finding.origin().file() + "\0"
                + finding.message().replaceAll("\\[\\d+]|:\\d+|line \\d+", "");
    }
}
