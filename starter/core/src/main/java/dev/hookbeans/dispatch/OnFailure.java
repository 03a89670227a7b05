package dev.hookbeans.dispatch;

/** What happens to a call when its hook throws, times out, is unreachable or cannot read its input. */
public enum OnFailure {
    /** {@link #BLOCK} for a guard, {@link #PASS} for any other hook. */
    DEFAULT,
    /** The call is denied or, at PostToolUse, the tool's output is withheld. Other events do not accept it. */
    BLOCK,
    /** The failure is recorded, and the hook is treated as having passed. */
    PASS
}
