package dev.hookbeans.guards.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.guards.internal.rule.BuiltInRule;
import dev.hookbeans.guards.internal.rule.Hit;
import dev.hookbeans.guards.internal.rule.Rule;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.guards.internal.rule.RuleEvaluator;
import dev.hookbeans.project.internal.FeatureSwitch;
import dev.hookbeans.shell.ShellScript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project's rules with their decisions. An instance serves one event or request, and reads each file when needed. */
public final class GuardProject {

    private static final String ACCEPTED_FILE = "accepted.json";

    private final Path directory;
    private final Path configuredRoot;
    private final UserEnvironment environment;
    private final FeatureSwitch featureSwitch;
    private final Supplier<GuardConfiguration> configurationLoader;
    private @Nullable GuardConfiguration configuration;
    private FeatureSwitch.@Nullable Location location;
    private @Nullable Set<String> accepted;

    GuardProject(
            Path directory,
            Path configuredRoot,
            UserEnvironment environment,
            Supplier<GuardConfiguration> configurationLoader) {
        this.directory = directory;
        this.configuredRoot = configuredRoot;
        this.environment = environment;
        this.featureSwitch = new FeatureSwitch(environment, "guards");
        this.configurationLoader = configurationLoader;
    }

    public Path getRoot() {
        return getLocation().root();
    }

    /** Returns the path of the {@code guards.yaml}, which need not exist. */
    public Path getConfigurationFile() {
        return configuredRoot.resolve(GuardConfiguration.FILE);
    }

    public UserEnvironment getEnvironment() {
        return environment;
    }

    public boolean isOn() {
        return featureSwitch.isOn(getLocation());
    }

    public void setOn(boolean on) {
        featureSwitch.setOn(getLocation(), on);
    }

    public HitLog getHitLog() {
        return new HitLog(getLocation().stateDirectory());
    }

    public GuardConfiguration getConfiguration() {
        if (configuration == null) {
            configuration = configurationLoader.get();
        }
        return configuration;
    }

    public List<Rule> listRules() {
        return Stream.<Rule>concat(Stream.of(BuiltInRule.values()), getConfiguration().rules().stream())
                .toList();
    }

    /** Returns the decision for a hit of {@code rule} that no exemption covers. */
    public RuleDecision getDecision(Rule rule) {
        return getConfiguration().relaxations().stream()
                .filter(relaxation ->
                        relaxation.isUnconditional() && relaxation.ruleId().equals(rule.id()) && isAccepted(relaxation))
                .map(Relaxation::decision)
                .findFirst()
                .orElse(getConfiguration().stricterDecisions().getOrDefault(rule.id(), rule.decision()));
    }

    public boolean isAccepted(Relaxation relaxation) {
        if (accepted == null) {
            accepted = featureSwitch.findLocation(configuredRoot).readJson(ACCEPTED_FILE, String[].class).stream()
                    .flatMap(Stream::of)
                    .collect(Collectors.toSet());
        }
        return accepted.contains(relaxation.description());
    }

    public List<Relaxation> listPendingRelaxations() {
        return getConfiguration().relaxations().stream()
                .filter(relaxation -> !isAccepted(relaxation))
                .toList();
    }

    /** Accepts the file's current relaxations, and revokes the acceptance of any others. */
    public void acceptRelaxations() {
        featureSwitch
                .findLocation(configuredRoot)
                .writeJson(
                        ACCEPTED_FILE,
                        getConfiguration().relaxations().stream()
                                .map(Relaxation::description)
                                .toList());
        accepted = null;
    }

    /** Parses {@code source} as a command that starts in the directory in which the project was opened. */
    public ShellScript parseScript(String source, ShellScript.Dialect dialect) {
        return ShellScript.parse(source, dialect, directory, environment.variables());
    }

    public Verdict decideScript(ShellScript script) {
        List<Hit> hits = new ArrayList<>(createEvaluator().evaluateScript(script));
        if (script.problem().isPresent()
                && !decideHits(hits).getDecision().isStricterThan(RuleDecision.REPORT)
                && decide(evaluator -> evaluator.evaluateFragments(script, directory))
                        .getDecision()
                        .isStricterThan(RuleDecision.REPORT)) {
            hits.add(new Hit(BuiltInRule.UNPARSED_SCRIPT, null, null));
        }
        return decideHits(hits);
    }

    /** Runs {@code evaluation} with this project's rules, and returns the verdict for its hits. */
    public Verdict decide(Function<RuleEvaluator, List<Hit>> evaluation) {
        return decideHits(evaluation.apply(createEvaluator()));
    }

    /** Returns the problems of the {@code guards.yaml}, its failing examples and what awaits acceptance. */
    public List<Finding> collectFindings() {
        List<Finding> findings = new ArrayList<>(getConfiguration().findings());
        for (GuardConfiguration.Example example : getConfiguration().examples()) {
            ShellScript script = ShellScript.parse(
                    example.command(), ShellScript.Dialect.BASH, configuredRoot, environment.variables());
            boolean matched = new RuleEvaluator(configuredRoot, environment, List.of(example.rule()))
                    .evaluateScript(script).stream()
                            .anyMatch(
                                    hit -> hit.rule().id().equals(example.rule().id()));
            if (matched != example.stopped()) {
                findings.add(GuardFindingType.GUARDS_EXAMPLE_FAILED.createFinding(
                        example.origin(),
                        "The rule `" + example.rule().id() + "` " + (matched ? "stops" : "does not stop")
                                + " its example `" + Secrets.mask(example.command()) + "`.",
                        "Correct the rule or the example. `hookbeans guards check` shows how a command is parsed."));
            }
        }
        listPendingRelaxations()
                .forEach(relaxation -> findings.add(GuardFindingType.GUARDS_EXEMPTION_PENDING.createFinding(
                        relaxation.origin(),
                        "Not in force until you accept it: " + Secrets.mask(relaxation.description()) + ".",
                        "Review it, then run `hookbeans guards accept`.")));
        findings.sort(Comparator.comparingInt(finding -> finding.origin().line()));
        return findings;
    }

    private Verdict decideHits(List<Hit> hits) {
        return Verdict.of(hits.stream().map(hit -> {
            boolean exempt = getConfiguration().relaxations().stream()
                    .anyMatch(relaxation ->
                            !relaxation.isUnconditional() && relaxation.appliesTo(hit) && isAccepted(relaxation));
            return new Verdict.Match(hit, exempt ? RuleDecision.OFF : getDecision(hit.rule()));
        }));
    }

    private RuleEvaluator createEvaluator() {
        return new RuleEvaluator(directory, environment, getConfiguration().rules());
    }

    private FeatureSwitch.Location getLocation() {
        if (location == null) {
            location = featureSwitch.findLocation(directory);
        }
        return location;
    }
}
