package dev.hookbeans.component;

/** A skill: a directory that contains a {@code SKILL.md} file. */
public final class Skill extends InvocableComponent {

    Skill(ComponentParseResult parseResult) {
        super(parseResult);
    }

    public static Builder named(String name) {
        return new Builder(ComponentKind.SKILL, name).field("name", name);
    }
}
