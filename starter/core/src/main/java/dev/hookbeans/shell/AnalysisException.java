package dev.hookbeans.shell;

/** Aborts the analysis of a script. It never leaves this package. */
final class AnalysisException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final transient ShellProblem problem;

    AnalysisException(ShellProblem.Kind kind, String message, int index) {
        super(message, null, false, false);
        this.problem = new ShellProblem(kind, message, index);
    }

    ShellProblem getProblem() {
        return problem;
    }
}
