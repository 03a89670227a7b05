package dev.hookbeans.doctor.internal;

import static dev.hookbeans.document.Severity.INFO;
import static dev.hookbeans.document.Severity.WARNING;

import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Severity;

/**
 * Finding types for valid rules and hooks that have no effect or an unintended one, and for secrets in shared files.
 */
public enum PolicyFindingType implements FindingType {
    RULE_NEVER_CONSULTED(WARNING, "A permission rule has a form or names a tool that no call is ever matched against."),
    RULE_PATH_MISREAD(WARNING, "A path rule has one leading slash before an absolute path, or a variable."),
    RULE_PREFIX_MID_WORD(WARNING, "A command prefix ends in the middle of a word, but matches only whole words."),
    RULE_SHADOWED(WARNING, "A deny or ask rule covers all that another rule does, and comes first."),
    RULE_TOO_WIDE(WARNING, "A wildcard in the middle of an allow rule also admits options that run other programs."),
    RULE_IGNORED_BY_POLICY(WARNING, "Policy lets only managed permission rules count, so even deny rules do not."),
    RULE_AWAITS_TRUST(INFO, "A project's allow rules do not apply until the directory is trusted."),
    HOOK_SUPPRESSED(WARNING, "A setting such as `disableAllHooks` keeps hooks from running."),
    SECRET_IN_SHARED_FILE(WARNING, "A file that is meant to be shared contains what looks like a credential."),
    RISK_UNRESTRICTED_SHELL(INFO, "An allow rule approves every shell command."),
    RISK_PERMISSIONS_BYPASSED(INFO, "Sessions or an agent run in the mode `bypassPermissions`."),
    RISK_DOWNLOAD_EXECUTED(INFO, "A hook, status line or server pipes a download into an interpreter."),
    RISK_MCP_PLAIN_HTTP(INFO, "An MCP server on another host is reached without TLS."),
    RISK_MCP_UNPINNED(INFO, "An MCP server runs whichever version of a package is newest.");

    private final Severity severity;
    private final String summary;

    PolicyFindingType(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    @Override
    public Severity severity() {
        return severity;
    }

    @Override
    public String summary() {
        return summary;
    }
}
