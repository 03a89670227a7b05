package dev.hookbeans.component;

import java.util.List;
import java.util.Optional;

/** A component that the user invokes as {@code /name}, or that the model invokes through the Skill tool. */
public abstract sealed class InvocableComponent extends Component permits Skill, Command {

    InvocableComponent(ComponentParseResult parseResult) {
        super(parseResult);
    }

    @Override
    List<String> getAliases() {
        return List.of(qualifyName(source().name()));
    }

    public Optional<String> whenToUse() {
        return getText("when_to_use");
    }

    public Optional<String> argumentHint() {
        return getText("argument-hint");
    }

    public List<String> arguments() {
        return getList("arguments");
    }

    /** Permission rules that are allowed while it runs. */
    public List<String> allowedTools() {
        return getList("allowed-tools");
    }

    public List<String> disallowedTools() {
        return getList(fields().has("disallowed-tools") ? "disallowed-tools" : "disallowedTools");
    }

    public boolean isModelInvocable() {
        return !getBoolean("disable-model-invocation", false);
    }

    public boolean isUserInvocable() {
        return getBoolean("user-invocable", true);
    }

    public Optional<String> model() {
        return getText("model");
    }

    public Optional<String> effort() {
        return getText("effort");
    }

    /** Whether it runs in a subagent, of the type that {@link #agent()} names. */
    public boolean isForked() {
        return getText("context").equals(Optional.of("fork"));
    }

    public Optional<String> agent() {
        return getText("agent");
    }

    /** The globs of the files that activate the component. Empty if it is always available. */
    public List<String> paths() {
        return getList("paths");
    }

    /** Defines a skill or a command. */
    public static final class Builder extends ComponentBuilder<Builder> {

        Builder(ComponentKind kind, String name) {
            super(kind, name);
        }

        public Builder whenToUse(String situations) {
            return field("when_to_use", situations);
        }

        public Builder argumentHint(String hint) {
            return field("argument-hint", hint);
        }

        public Builder arguments(String... names) {
            return field("arguments", List.of(names));
        }

        public Builder allowedTools(String... rules) {
            return field("allowed-tools", List.of(rules));
        }

        public Builder disallowedTools(String... rules) {
            return field("disallowed-tools", List.of(rules));
        }

        public Builder modelInvocable(boolean invocable) {
            return field("disable-model-invocation", !invocable);
        }

        public Builder userInvocable(boolean invocable) {
            return field("user-invocable", invocable);
        }

        public Builder model(String model) {
            return field("model", model);
        }

        /** Runs the component in a subagent of type {@code agent}. */
        public Builder forkedInto(String agent) {
            return field("context", "fork").field("agent", agent);
        }

        public Builder paths(String... globs) {
            return field("paths", List.of(globs));
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
