package dev.hookbeans.autoconfigure;

import dev.hookbeans.dispatch.Hook.DefinitionException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports an invalid hook definition at startup as a description and an action instead of a stack trace. */
class HookDefinitionFailureAnalyzer extends AbstractFailureAnalyzer<DefinitionException> {

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, DefinitionException cause) {
        return new FailureAnalysis(cause.problem(), cause.action(), cause);
    }
}
