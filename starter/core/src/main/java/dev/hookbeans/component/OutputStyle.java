package dev.hookbeans.component;

/** Instructions that change the style of the agent's responses. */
public final class OutputStyle extends Component {

    OutputStyle(ComponentParseResult parseResult) {
        super(parseResult);
    }

    public static Builder named(String name) {
        return new Builder(name).field("name", name);
    }

    public boolean keepsCodingInstructions() {
        return getBoolean("keep-coding-instructions", false);
    }

    /** Whether the style applies automatically while its plugin is enabled. */
    public boolean isForcedForPlugin() {
        return isInPlugin() && getBoolean("force-for-plugin", false);
    }

    /** Defines an output style. */
    public static final class Builder extends ComponentBuilder<Builder> {

        private Builder(String name) {
            super(ComponentKind.OUTPUT_STYLE, name);
        }

        public Builder keepCodingInstructions(boolean keep) {
            return field("keep-coding-instructions", keep);
        }

        public Builder forceForPlugin(boolean force) {
            return field("force-for-plugin", force);
        }

        @Override
        Builder self() {
            return this;
        }
    }
}
