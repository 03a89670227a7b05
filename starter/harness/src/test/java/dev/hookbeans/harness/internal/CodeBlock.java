package dev.hookbeans.harness.internal;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A fenced block of a pattern's guidance or of a skill. */
public record CodeBlock(String language, String code) {

    private static final Pattern FENCED = Pattern.compile("```(\\w+)\\n(.*?)```", Pattern.DOTALL);

    public static List<CodeBlock> parseAll(String markdown) {
        return FENCED.matcher(markdown)
                .results()
                .map(block -> new CodeBlock(block.group(1), block.group(2)))
                .toList();
    }

    public String getFileName() {
        return switch (language) {
            case "java" -> "src/main/java/Example.java";
            case "xml" -> "pom.xml";
            case "groovy" -> "build.gradle";
            default -> "src/main/resources/application." + language;
        };
    }

    /** Returns the code as a complete file. A Java example's members are wrapped in a class after its imports. */
    public String toFileContent() {
        if (!language.equals("java")) {
            return code;
        }
        Map<Boolean, String> lines = code.lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        return lines.get(true) + "\nclass Example {\n" + lines.get(false) + "\n}\n";
    }
}
