package dev.hookbeans.document;

/** The severity of a finding, most severe first. */
public enum Severity {
    /** The agent rejects the configuration or cannot run it. */
    ERROR,
    /** The configuration is ignored, has no effect, or is interpreted differently than written. */
    WARNING,
    /** Advice that does not affect behaviour. */
    INFO
}
