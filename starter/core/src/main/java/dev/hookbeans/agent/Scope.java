package dev.hookbeans.agent;

import java.util.Locale;

/** The users and projects to which an installed hook applies. */
public enum Scope {
    /** The current user in one project. */
    LOCAL,
    /** Everyone in one project: the file is meant to be committed. */
    PROJECT,
    /** The current user in every project. */
    USER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
