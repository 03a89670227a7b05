package dev.hookbeans.component;

/** A slash command in a single file. It has the fields of a skill. */
public final class Command extends InvocableComponent {

    Command(ComponentParseResult parseResult) {
        super(parseResult);
    }

    /** Returns a builder. The name {@code git/push} defines the command {@code /git:push}. */
    public static Builder named(String name) {
        return new Builder(ComponentKind.COMMAND, name);
    }
}
