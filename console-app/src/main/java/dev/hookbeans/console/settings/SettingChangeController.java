package dev.hookbeans.console.settings;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.changes.PendingChange;
import dev.hookbeans.console.forms.FormField;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.StringNode;

/** Sets, moves and removes individual settings and permission rules. Each request returns a review. */
@Controller
@RequestMapping("/projects/{project}/settings")
class SettingChangeController {

    static final List<SettingsScope> WRITABLE_SCOPES =
            List.of(SettingsScope.USER, SettingsScope.PROJECT, SettingsScope.LOCAL);

    private final ChangeReviewService reviews;

    SettingChangeController(ChangeReviewService reviews) {
        this.reviews = reviews;
    }

    @PostMapping("/set")
    ModelAndView setValue(
            @PathVariable OpenProject project,
            @RequestParam String at,
            @RequestParam SettingsScope scope,
            @RequestParam String value) {
        return reviews.proposeChange(project, () -> {
            Setting current = requireSetting(project, at);
            SettingsFile file = requireWritableFile(project, scope);
            EditPlan plan = file.edit().set(at, parseValue(value, current)).plan();
            PendingChange change = createValidatedChange(
                    "Set " + FindingCollector.formatPointer(at).replace("`", "") + " in " + scope.label() + " settings",
                    file,
                    plan,
                    project.getUrl("/settings/key", "at", at));
            if (current.scope().compareTo(scope) > 0) {
                change.addWarning("The " + current.scope().label() + " scope sets this too, and takes precedence.");
            }
            return change.markAsFormInput();
        });
    }

    /**
     * Moves a rule to {@code scope}. The hash of its displayed value detects a list that changed after the page was
     * rendered.
     */
    @PostMapping("/move")
    ModelAndView moveRule(
            @PathVariable OpenProject project,
            @RequestParam String at,
            @RequestParam int shown,
            @RequestParam SettingsScope scope) {
        return reviews.proposeChange(project, () -> {
            Setting rule = requireUnchanged(project, at, shown);
            SettingsFile target = requireWritableFile(project, scope);
            EditPlan plan = EditPlan.none();
            if (!target.path().equals(rule.origin().file())) {
                String list = at.substring(0, at.lastIndexOf('/'));
                JsonEdit targetEdit = target.edit();
                if (targetEdit.at(list).valueStream().noneMatch(rule.value()::equals)) {
                    targetEdit.append(list, rule.value());
                }
                plan = rule.document().edit().remove(rule.pointer()).plan().and(targetEdit.plan());
            }
            return createValidatedChange(
                    "Move a rule to " + scope.label() + " settings", target, plan, project.getUrl() + "/settings");
        });
    }

    @PostMapping("/remove")
    ModelAndView removeSetting(@PathVariable OpenProject project, @RequestParam String at, @RequestParam int shown) {
        return reviews.proposeChange(
                project,
                "Remove " + FindingCollector.formatPointer(at).replace("`", ""),
                () -> {
                    Setting setting = requireUnchanged(project, at, shown);
                    return setting.document().edit().remove(setting.pointer()).plan();
                },
                project.getUrl() + "/settings");
    }

    private static PendingChange createValidatedChange(String title, SettingsFile file, EditPlan plan, String next) {
        SettingsFile after = SettingsFile.of(
                file.scope(), TextFile.of(file.path(), plan.text(file.path()).orElse("")));
        List<Finding> added = after.findings().stream()
                .filter(finding -> after.isDiscarded()
                        || file.findings().stream()
                                .noneMatch(old -> old.message().equals(finding.message())))
                .toList();
        PendingChange change = new PendingChange(title, plan, next).withFindings(added);
        String rejectionWarning = "Claude Code would reject the " + file.scope().label()
                + " file and ignore its hooks and allow rules. The findings state what still applies.";
        return after.isDiscarded() ? change.addRiskWarning(rejectionWarning, "Save anyway") : change;
    }

    /** Parses {@code posted} as JSON, unless the current value is a string or the input is not JSON. */
    private static JsonNode parseValue(String posted, Setting current) {
        String text = FormField.normalizeLineEndings(posted);
        String stripped = FormField.stripLineBreaks(text);
        if (Stream.of(current.masked(), current.value())
                .map(value -> FormField.normalizeLineEndings(SettingRow.toDisplayText(value)))
                .anyMatch(shown -> shown.equals(text) || shown.equals(stripped))) {
            return current.value();
        }
        if (stripped.contains(current.masked().equals(current.value()) ? Secrets.MASK : "***")) {
            throw RequestRejectedException.invalid(
                    "Part of this value is masked. Reveal it first, or type the whole value.");
        }
        try {
            JsonNode json = JsonMapper.shared().readTree(stripped);
            return current.value().isString() || json.isMissingNode() ? StringNode.valueOf(stripped) : json;
        } catch (JacksonException _) {
            return StringNode.valueOf(stripped);
        }
    }

    private static Setting requireUnchanged(OpenProject project, String at, int shown) {
        Setting setting = requireSetting(project, at);
        if (setting.masked().hashCode() != shown) {
            throw RequestRejectedException.invalid("The settings have changed since this page was loaded. Reload it.");
        }
        return setting;
    }

    private static Setting requireSetting(OpenProject project, String at) {
        return Optional.ofNullable(
                        at.isEmpty()
                                ? null
                                : project.getClaudeProject().settings().all().get(at))
                .orElseThrow(() -> RequestRejectedException.notFound("No scope sets " + at + " any more."));
    }

    private static SettingsFile requireWritableFile(OpenProject project, SettingsScope scope) {
        if (!WRITABLE_SCOPES.contains(scope)) {
            throw RequestRejectedException.forbidden("The " + scope.label() + " scope is read-only here.");
        }
        return project.getClaudeProject().settings(scope);
    }
}
