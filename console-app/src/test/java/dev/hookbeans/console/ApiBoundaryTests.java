package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the class files of every library. It is in this module because this one is built last. */
class ApiBoundaryTests {

    @Test
    void publicSignaturesMentionNoInternalType() throws IOException {
        List<String> signatures = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RepositoryFiles.resolveFile("starter"))) {
            for (Path file : files.filter(ApiBoundaryTests::isApiClassFile).toList()) {
                ClassModel type = ClassFile.of().parse(file);
                if (isPublic(type, file)) {
                    collectSignatures(type, signatures);
                }
            }
        }

        assertThat(signatures).anyMatch(signature -> signature.startsWith("dev/hookbeans/project/ClaudeProject#"));
        assertThat(signatures.stream().filter(signature -> signature.matches(".*dev/hookbeans/(\\w+/)*internal/.*")))
                .isEmpty();
    }

    private static boolean isApiClassFile(Path file) {
        String path = file.toString().replace('\\', '/');
        return path.matches(".*/target/classes/dev/hookbeans/.*\\.class") && !path.contains("/internal/");
    }

    /** A nested type is part of the API only if its top-level type is. */
    private static boolean isPublic(ClassModel type, Path file) throws IOException {
        Path topLevel = file.resolveSibling(file.getFileName().toString().replaceFirst("\\$.*", ".class"));
        return isVisible(type.flags().flagsMask())
                && isVisible(ClassFile.of().parse(topLevel).flags().flagsMask());
    }

    private static void collectSignatures(ClassModel type, List<String> signatures) {
        String name = type.thisClass().asInternalName();
        Stream.concat(type.superclass().stream(), type.interfaces().stream())
                .forEach(parent -> signatures.add(name + " extends " + parent.asInternalName()));
        type.fields().stream()
                .filter(field -> isVisible(field.flags().flagsMask()))
                .forEach(field -> signatures.add(
                        name + "#" + field.fieldName() + " " + field.fieldType() + getGenericSignature(field)));
        type.methods().stream()
                .filter(method -> isVisible(method.flags().flagsMask()))
                .forEach(method -> signatures.add(
                        name + "#" + method.methodName() + method.methodType() + getGenericSignature(method)));
    }

    private static boolean isVisible(int flags) {
        return (flags & (ClassFile.ACC_PUBLIC | ClassFile.ACC_PROTECTED)) != 0;
    }

    private static String getGenericSignature(AttributedElement member) {
        return member.findAttribute(Attributes.signature())
                .map(attribute -> " " + attribute.signature())
                .orElse("");
    }
}
