package dev.hookbeans.command.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spring properties on a command line, in the form {@code --name=value}. */
final class PropertyArguments {

    private static final String JVM_PROPERTY =
            "-D(java|javax|jdk|sun|com\\.sun|user|file|native|std(in|out|err)|https?)\\..*";

    private PropertyArguments() {}

    static boolean isProperty(String argument) {
        return argument.matches("(?s)--[\\w-]+\\.[^=]+=.*");
    }

    static String getName(String argument) {
        return argument.substring(2, argument.indexOf('='));
    }

    /**
     * Merges {@code overrides} into {@code defaults}. An overridden property is omitted, since Spring would join its
     * values with a comma.
     */
    static List<String> merge(List<String> defaults, List<String> overrides) {
        Set<String> overridden =
                overrides.stream().map(PropertyArguments::getName).collect(Collectors.toSet());
        return Stream.concat(
                        defaults.stream().filter(argument -> !overridden.contains(getName(argument))),
                        overrides.stream())
                .toList();
    }

    /** The {@code -D} options on this JVM's command line, except those that configure the JVM itself. */
    static List<String> readSystemProperties() {
        return ProcessHandle.current().info().arguments().stream()
                .flatMap(Arrays::stream)
                .takeWhile(argument -> !argument.equals("-jar"))
                .filter(argument -> argument.startsWith("-D") && !argument.matches(JVM_PROPERTY))
                .map(argument -> "--" + argument.substring(2) + (argument.contains("=") ? "" : "="))
                .toList();
    }
}
