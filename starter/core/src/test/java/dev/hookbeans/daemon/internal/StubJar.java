package dev.hookbeans.daemon.internal;

import dev.hookbeans.relay.internal.EventSubscription;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small runnable jars as a reproducible build does: in place, with a constant modification time. */
final class StubJar {

    private static final FileTime BUILD_TIME = FileTime.from(Instant.parse("1980-02-01T00:00:00Z"));

    private StubJar() {}

    /** Publishes an endpoint, unless the file {@code fail} exists; it waits while {@code hold} exists. */
    public static final class Main {
        public static void main(String[] args) throws Exception {
            while (Files.exists(Path.of("hold"))) {
                Thread.sleep(10);
            }
            if (!Files.exists(Path.of("fail"))) {
                Files.writeString(Path.of("draft"), "1 1 " + System.getProperty("hookbeans.build") + " b c");
                Files.move(Path.of("draft"), Path.of("endpoint"));
            }
        }
    }

    static Path write(Path jar, String groupId, String version, String content) throws Exception {
        Thread.sleep(20); // Consecutive builds have distinct change times.
        Files.createDirectories(jar.getParent());
        String mainFile = Main.class.getName().replace('.', '/') + ".class";
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream main = Main.class.getResourceAsStream("/" + mainFile)) {
            add(
                    zip,
                    "META-INF/MANIFEST.MF",
                    "Main-Class: %s\nImplementation-Title: demo\nImplementation-Version: %s\n"
                            .formatted(Main.class.getName(), version)
                            .getBytes(StandardCharsets.UTF_8));
            if (groupId != null) {
                add(
                        zip,
                        "META-INF/maven/" + groupId + "/demo/pom.properties",
                        ("artifactId=demo\ngroupId=" + groupId).getBytes(StandardCharsets.UTF_8));
            }
            add(zip, mainFile, main.readAllBytes());
            add(zip, "content", content.getBytes(StandardCharsets.UTF_8));
        }
        return Files.setLastModifiedTime(jar, BUILD_TIME);
    }

    static ApplicationDescriptor describe(String name, Path jar, EventSubscription... routes) {
        return new ApplicationDescriptor(
                name,
                "com.example.DemoApplication",
                jar,
                ApplicationDescriptor.LaunchOptions.of(List.of(), List.of()),
                List.of(routes),
                List.of());
    }

    private static void add(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.length);
        entry.setCrc(crc.getValue());
        zip.putNextEntry(entry);
        zip.write(bytes);
    }
}
