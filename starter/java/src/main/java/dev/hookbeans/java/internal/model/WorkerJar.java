package dev.hookbeans.java.internal.model;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.springframework.util.DigestUtils;

/** The classes of hookbeans-java-worker as a plain jar, since another JVM cannot read a jar nested in a Boot jar. */
public final class WorkerJar {

    private static final String PACKAGE_PATH = "dev/hookbeans/worker/";
    private static final byte[] CONTENT = createContent();

    /** A digest that changes with the worker's code and the Gradle script, and so with the format of the model. */
    static final String DIGEST = DigestUtils.md5DigestAsHex(CONTENT);

    private WorkerJar() {}

    /** Returns the jar in the state directory, after writing it if it is missing. */
    public static Path extractJar(UserEnvironment environment) throws IOException {
        Path directory = OwnerOnlyFiles.createDirectory(environment.stateDir().resolve("java"));
        Path jar = directory.resolve("worker-" + DIGEST + ".jar");
        if (!Files.exists(jar)) {
            Path temporary = Files.write(Files.createTempFile(directory, ".", ".tmp"), CONTENT);
            Files.move(temporary, jar, StandardCopyOption.ATOMIC_MOVE);
        }
        return jar;
    }

    static byte[] readResource(String name) throws IOException {
        try (InputStream input = Objects.requireNonNull(WorkerJar.class.getResourceAsStream(name), name)) {
            return input.readAllBytes();
        }
    }

    private static byte[] createContent() {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(content)) {
            Map<String, byte[]> entries = new TreeMap<>();
            entries.put("META-INF/plexus/components.xml", readResource("components.xml"));
            entries.put(ModelLoader.INIT_SCRIPT, readResource(ModelLoader.INIT_SCRIPT));
            addReachableClasses(PACKAGE_PATH + "WorkerMain", entries);
            addReachableClasses(PACKAGE_PATH + "maven/ModelExtension", entries);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                ZipEntry zipEntry = new ZipEntry(entry.getKey());
                zipEntry.setTimeLocal(LocalDate.of(2000, 1, 1).atStartOfDay());
                zip.putNextEntry(zipEntry);
                zip.write(entry.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }

    private static void addReachableClasses(String internalName, Map<String, byte[]> entries) throws IOException {
        String entryName = internalName + ".class";
        if (internalName.startsWith(PACKAGE_PATH) && !entries.containsKey(entryName)) {
            byte[] classFile = readResource("/" + entryName);
            entries.put(entryName, classFile);
            for (PoolEntry constant : ClassFile.of().parse(classFile).constantPool()) {
                if (constant instanceof ClassEntry referenced) {
                    addReachableClasses(referenced.asInternalName(), entries);
                }
            }
        }
    }
}
