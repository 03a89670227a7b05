package dev.hookbeans.component;

import java.util.List;
import java.util.Optional;

/** An agent to which the main agent can delegate tasks. The body is its system prompt. */
public final class Subagent extends Component {

    Subagent(ComponentParseResult parseResult) {
        super(parseResult);
    }

    public static Builder named(String name) {
        return new Builder(name).field("name", name);
    }

    /** The only tools that it may use; absent if it may use every tool. */
    public Optional<List<String>> tools() {
        return Optional.of(getList("tools")).filter(tools -> fields().has("tools") && !tools.contains("*"));
    }

    public List<String> disallowedTools() {
        return getList("disallowedTools");
    }

    public Optional<String> model() {
        return getText("model");
    }

    public Optional<String> effort() {
        return getText("effort");
    }

    /** The permission mode. Always absent in a plugin, where Claude Code ignores it. */
    public Optional<String> permissionMode() {
        return getText("permissionMode").filter(_ -> !isInPlugin());
    }

    public Optional<Integer> maxTurns() {
        return Optional.of(fields().path("maxTurns").asInt(0)).filter(turns -> turns > 0);
    }

    /** The skills that are loaded when it starts. */
    public List<String> skills() {
        return getList("skills");
    }

    /** The scope of its persistent memory: {@code user}, {@code project} or {@code local}. */
    public Optional<String> memory() {
        return getText("memory");
    }

    public boolean runsInBackground() {
        return getBoolean("background", false);
    }

    public Optional<String> color() {
        return getText("color");
    }

    /** Defines a subagent. */
    public static final class Builder extends ComponentBuilder<Builder> {

        private Builder(String name) {
            super(ComponentKind.AGENT, name);
        }

        public Builder tools(String... tools) {
            return field("tools", List.of(tools));
        }

        public Builder disallowedTools(String... tools) {
            return field("disallowedTools", List.of(tools));
        }

        public Builder model(String model) {
            return field("model", model);
        }

        public Builder maxTurns(int turns) {
            return field("maxTurns", turns);
        }

        public Builder skills(String... names) {
            return field("skills", List.of(names));
        }

        public Builder color(String color) {
            return field("color", color);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
