package dev.hookbeans.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of one shell process: variables, functions and the working directory. An undo log lets a subshell or a branch
 * be reverted in time proportional to its own changes.
 */
final class Variables {

    static final String POSITIONAL = "@";

    private static final String DIRECTORY = " directory";
    private static final String EXPORTED = " exported ";
    private static final String OPAQUE = " opaque ";
    private static final String FUNCTION = " function ";
    private static final Object UNKNOWN = new Object();

    /** A shell function. If {@code certain} is false, the name may still refer to a program. */
    record FunctionDefinition(Syntax.Node body, boolean certain) {}

    /** The value of a variable. A scalar has one element, and a variable that is known to be unset has none. */
    private record Elements(List<ShellWord> words) {}

    /** An undo log entry: a key and its previous value. */
    private record Change(String key, @Nullable Object previous) {}

    private final Map<String, Object> entries = new HashMap<>();
    private final List<Change> undoLog = new ArrayList<>();
    private final Map<String, String> environment;
    private final @Nullable Variables parent;
    private final Budget budget;

    Variables(Map<String, String> environment, @Nullable Variables parent, Budget budget) {
        this.environment = environment;
        this.parent = parent;
        this.budget = budget;
    }

    /** Returns the elements of a variable, or null if they are unknown. */
    @Nullable
    List<ShellWord> get(String name) {
        Object entry = entries.get(name);
        if (entry != null) {
            return entry instanceof Elements elements ? elements.words : null;
        }
        Path directory = getDirectory();
        String value = switch (name) {
            case "IFS" -> " \t\n";
            case "PWD" -> directory == null ? null : directory.toString();
            default -> environment.get(name);
        };
        if (value != null) {
            return List.of(new ShellWord(value, new SourceRange(0, 0)));
        }
        return parent != null && parent.isExported(name) ? parent.get(name) : null;
    }

    void set(String name, @Nullable List<ShellWord> elements) {
        put(name, elements == null || entries.containsKey(OPAQUE + name) ? UNKNOWN : new Elements(elements));
    }

    /** Makes a variable unknown permanently, because an attribute such as {@code declare -i} transforms its values. */
    void markOpaque(String name) {
        put(OPAQUE + name, true);
        set(name, null);
    }

    void export(String name) {
        put(EXPORTED + name, true);
    }

    @Nullable
    Path getDirectory() {
        return entries.get(DIRECTORY) instanceof Path directory ? directory : null;
    }

    void setDirectory(@Nullable Path directory) {
        put(DIRECTORY, directory == null ? UNKNOWN : directory);
    }

    @Nullable
    FunctionDefinition findFunction(String name) {
        if (entries.get(FUNCTION + name) instanceof FunctionDefinition function) {
            return function;
        }
        // It may have been exported.
        FunctionDefinition inherited = parent == null ? null : parent.findFunction(name);
        return inherited == null ? null : new FunctionDefinition(inherited.body, false);
    }

    void defineFunction(String name, Syntax.Node body, boolean certain) {
        put(FUNCTION + name, new FunctionDefinition(body, certain));
    }

    /**
     * Marks the variables that the script assigned as unknown, after code that cannot be analyzed may have changed
     * them.
     */
    void forgetAssignments() {
        budget.spendSteps(entries.size());
        for (String key : List.copyOf(entries.keySet())) {
            if (!key.startsWith(" ") && !key.equals(POSITIONAL)) {
                set(key, null);
            }
        }
    }

    int createSavepoint() {
        return undoLog.size();
    }

    /** Reverts the changes since {@code savepoint}, and returns the last value of each changed entry. */
    Map<String, Object> rollBack(int savepoint) {
        Map<String, Object> changes = new HashMap<>();
        budget.spendSteps(4L * (undoLog.size() - savepoint));
        while (undoLog.size() > savepoint) {
            Change change = undoLog.removeLast();
            Object reverted =
                    change.previous == null ? entries.remove(change.key) : entries.put(change.key, change.previous);
            changes.putIfAbsent(change.key, Objects.requireNonNullElse(reverted, UNKNOWN));
        }
        // A function call restores the parameters and local variables of its caller, which is no change.
        changes.entrySet()
                .removeIf(change -> change.getValue() instanceof Elements
                        && change.getValue().equals(entries.get(change.getKey())));
        return changes;
    }

    /** Applies changes that may or may not have happened, and returns whether any value became unknown. */
    boolean merge(Map<String, Object> changes) {
        boolean lost = false;
        for (Map.Entry<String, Object> change : changes.entrySet()) {
            if (change.getValue() instanceof FunctionDefinition function) {
                put(change.getKey(), new FunctionDefinition(function.body, false));
            } else {
                lost |= !UNKNOWN.equals(entries.get(change.getKey()));
                put(change.getKey(), UNKNOWN);
            }
        }
        return lost;
    }

    private boolean isExported(String name) {
        return Boolean.TRUE.equals(entries.get(EXPORTED + name))
                || environment.containsKey(name)
                || (parent != null && parent.isExported(name));
    }

    private void put(String key, Object value) {
        Object previous = entries.put(key, value);
        if (!value.equals(previous)) {
            undoLog.add(new Change(key, previous));
        }
    }
}
