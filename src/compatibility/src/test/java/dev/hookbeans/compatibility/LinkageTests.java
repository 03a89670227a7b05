package dev.hookbeans.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Resolves each reference from the libraries to Spring and Jackson against the oldest supported versions. */
class LinkageTests {

    /** The health contributor of Boot 4 is loaded only if that API is present. */
    private static final Pattern CHECKED_CLASS =
            Pattern.compile("(org/springframework/(?!boot/health/)|tools/jackson/|com/fasterxml/|io/micrometer/).*");

    private final Map<String, Optional<ClassModel>> classes = new HashMap<>();

    @Test
    void referencesOnlyApiOfOldestVersions() throws IOException {
        Resource[] resources =
                new PathMatchingResourcePatternResolver().getResources("classpath*:dev/hookbeans/**/*.class");
        Set<String> unresolved = new TreeSet<>();
        for (Resource resource : resources) {
            for (PoolEntry entry : parseClass(resource).constantPool()) {
                if (!isResolvable(entry)) {
                    unresolved.add(resource.getFilename() + " uses " + entry);
                }
            }
        }

        assertThat(resources).extracting(Resource::getFilename).contains("Dispatcher.class", "HookTester.class");
        assertThat(unresolved).isEmpty();
    }

    @Test
    void runsAgainstJacksonWithoutNewerMethods() {
        String node = "tools/jackson/databind/JsonNode";

        assertThat(hasMember(node, "asString", "()Ljava/lang/String;")).isTrue();
        assertThat(hasMember(node, "asObject", "()Ltools/jackson/databind/node/ObjectNode;"))
                .isFalse();
    }

    private boolean isResolvable(PoolEntry entry) {
        return switch (entry) {
            case ClassEntry type
            when isChecked(type) -> findClass(type.asInternalName()).isPresent();
            case MemberRefEntry member
            when isChecked(member.owner()) ->
                hasMember(
                        member.owner().asInternalName(),
                        member.name().stringValue(),
                        member.type().stringValue());
            default -> true;
        };
    }

    /** Whether {@code type} belongs to a library whose references this test resolves. */
    private static boolean isChecked(ClassEntry type) {
        return CHECKED_CLASS.matcher(type.asInternalName()).matches();
    }

    private boolean hasMember(String owner, String name, String descriptor) {
        ClassModel type = findClass(owner).orElse(null);
        if (type == null) {
            return false;
        }
        return type.methods().stream()
                        .anyMatch(method -> method.methodName().equalsString(name)
                                && method.methodType().equalsString(descriptor))
                || type.fields().stream()
                        .anyMatch(field -> field.fieldName().equalsString(name)
                                && field.fieldType().equalsString(descriptor))
                || (!name.equals("<init>")
                        && Stream.concat(type.superclass().stream(), type.interfaces().stream())
                                .anyMatch(supertype -> hasMember(supertype.asInternalName(), name, descriptor)));
    }

    private Optional<ClassModel> findClass(String internalName) {
        return classes.computeIfAbsent(
                internalName,
                name -> Optional.of(new ClassPathResource(name + ".class"))
                        .filter(Resource::exists)
                        .map(LinkageTests::parseClass));
    }

    private static ClassModel parseClass(Resource resource) {
        try {
            return ClassFile.of().parse(resource.getContentAsByteArray());
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read " + resource, e);
        }
    }
}
