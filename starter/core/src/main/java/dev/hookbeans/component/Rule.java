package dev.hookbeans.component;

import java.util.List;

/** Persistent instructions in {@code .claude/rules}. Plugins cannot contain rules. */
public final class Rule extends Component {

    Rule(ComponentParseResult parseResult) {
        super(parseResult);
    }

    public static Builder named(String name) {
        return new Builder(name);
    }

    /** The globs of the files that cause the rule to load. Empty if it is always loaded. */
    public List<String> paths() {
        return getList("paths");
    }

    /** Defines a rule. */
    public static final class Builder extends ComponentBuilder<Builder> {

        private Builder(String name) {
            super(ComponentKind.RULE, name);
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
