package dev.hookbeans.install.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.plugin.Plugin;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Exports an application as a Claude Code plugin, in a directory that is also a marketplace of that one plugin. On each
 * machine the first event registers the application; later events call the relay directly.
 */
public record PluginExporter(Path directory) {

    /** The exported registration, which has no paths of the exporting machine. */
    private static final String REGISTRATION = "registration.json";

    public PluginExporter {
        directory = directory.toAbsolutePath().normalize();
    }

    /** The name of the plugin and of its marketplace. */
    public static String toPluginName(String application) {
        return application
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }

    /**
     * Writes the plugin, and preserves what users added to an earlier export, such as skills, hooks or an author.
     *
     * @param release the application's version, to which the jar's digest is added: clients update only to a new one
     * @return the plugin's version
     * @throws IllegalArgumentException if the name is reserved, the directory holds another plugin, or the jar has a
     *     credential
     */
    public String write(ApplicationDescriptor registration, String release, UserEnvironment environment) {
        String name = toPluginName(registration.name());
        JsonDocument manifest = JsonDocument.read(directory.resolve(".claude-plugin/plugin.json"));
        String existingName = manifest.at("/name").asString(name);
        for (Finding finding : Plugin.named(name).validate()) {
            if (finding.severity() == Severity.ERROR) {
                throw new IllegalArgumentException(finding.message() + " Choose another with --name.");
            }
        }
        if (!existingName.equals(name)) {
            throw new IllegalArgumentException(directory + " contains the plugin " + existingName
                    + ". Choose another directory, or export with --name " + existingName + ".");
        }
        rejectCredentials(registration.jar());
        ApplicationDescriptor portable =
                withPaths(registration, Path.of(registration.name() + ".jar"), Path.of("java"));
        String registrationJson =
                EventCodec.getMapper().writerWithDefaultPrettyPrinter().writeValueAsString(portable) + "\n";
        String version =
                release.replaceAll("[^\\w.-]", "-") + "+" + computeDigest(registration.jar(), registrationJson);
        PluginEntryFactory entries = new PluginEntryFactory(portable, version);
        EditPlan plan = EditPlan.all(List.of(
                planManifest(manifest, name, version),
                planMarketplace(name),
                entries.planEntries(directory.resolve("hooks/hooks.json")),
                planGeneratedFile(REGISTRATION, registrationJson),
                planGeneratedFile("answers", entries.renderFallbackResponses()),
                planGeneratedFile("setup", PluginEntryFactory.loadSetupScript()),
                // Git must not convert the scripts' line endings, and must track the jar even if *.jar is ignored.
                planGeneratedFile(".gitattributes", "* -text\n"),
                planGeneratedFile(".gitignore", "!*.jar\n")));
        copyJar(registration.jar(), getGeneratedDirectory().resolve(portable.jar()));
        plan.apply(environment);
        return version;
    }

    /** Registers the plugin's application on this machine, to be started with this JVM's {@code java}. */
    public void registerApplication(String version, UserEnvironment environment) {
        ApplicationDescriptor portable = EventCodec.getMapper()
                .readValue(getGeneratedDirectory().resolve(REGISTRATION), ApplicationDescriptor.class);
        Path java = ApplicationDescriptor.LaunchOptions.of(List.of(), List.of()).java();
        HookInstallation application = new HookInstallation(portable.name(), environment);
        Path lock = OwnerOnlyFiles.createDirectory(application.getDirectory()).resolve("plugin.lock");
        try (FileChannel lockChannel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lockChannel.lock(); // Until the channel closes.
            Path jar = getGeneratedDirectory().resolve(portable.jar());
            // An author who tries the export keeps the installation that follows rebuilds.
            if (application.isFromPlugin()
                    || application
                            .readRegistration()
                            .filter(descriptor -> Files.exists(descriptor.jar()))
                            .isEmpty()
                    || !new InstallationSelector(jar, portable.mainClass(), environment).isServedBy(application)) {
                new ApplicationInstaller(application).register(withPaths(portable, jar, java));
            }
            // The marker files of earlier versions remain, so that their running sessions use this version's relay.
            OwnerOnlyFiles.write(application.getDirectory().resolve("plugin-" + version), "");
            OwnerOnlyFiles.write(application.getDirectory().resolve("plugin"), version + "\n" + java + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot lock " + lock + ": " + e, e);
        }
    }

    /**
     * Throws if a configuration file in {@code jar} contains a credential, because every user of the plugin can read
     * it.
     */
    private static void rejectCredentials(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<Origin> origins = new ArrayList<>();
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().matches("(.*/)?application(-[^/]*)?\\.(properties|ya?ml)")) {
                    String text = new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
                    origins.addAll(Secrets.find(TextFile.of(Path.of(entry.getName()), text)));
                }
            }
            if (!origins.isEmpty()) {
                throw new IllegalArgumentException("The plugin would share the credentials at " + origins + " in " + jar
                        + ". Write ${VARIABLE} there, and list the variable in hookbeans.listener.variables.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + jar + ": " + e, e);
        }
    }

    private static EditPlan planManifest(JsonDocument manifest, String name, String version) {
        JsonEdit edit = manifest.edit().set("/name", name).set("/version", version);
        if (manifest.at("/description").isMissingNode()) {
            edit.set("/description", "The hooks of " + name + ". They need Java 25 or newer.");
        }
        return edit.plan();
    }

    private EditPlan planMarketplace(String name) {
        Path file = directory.resolve(".claude-plugin/marketplace.json");
        return Files.exists(file)
                ? EditPlan.none()
                : JsonDocument.read(file)
                        .edit()
                        .set("/name", name)
                        .set("/description", "The plugin " + name)
                        .set("/owner/name", name)
                        .append(
                                "/plugins",
                                EventCodec.getMapper()
                                        .createObjectNode()
                                        .put("name", name)
                                        .put("source", "./"))
                        .plan();
    }

    private EditPlan planGeneratedFile(String name, String text) {
        return EditPlan.write(getGeneratedDirectory().resolve(name), text.getBytes(StandardCharsets.UTF_8), false);
    }

    private Path getGeneratedDirectory() {
        return directory.resolve(PluginEntryFactory.DIRECTORY_NAME);
    }

    private static ApplicationDescriptor withPaths(ApplicationDescriptor descriptor, Path jar, Path java) {
        var launch = new ApplicationDescriptor.LaunchOptions(
                java, descriptor.launch().jvmOptions(), descriptor.launch().variables());
        return new ApplicationDescriptor(
                descriptor.name(), descriptor.mainClass(), jar, launch, descriptor.routes(), descriptor.hooks());
    }

    /**
     * Copies {@code jar} to {@code target} without an edit plan, which would load the jar into memory and back up every
     * version.
     */
    private static void copyJar(Path jar, Path target) {
        try {
            Path temporaryFile =
                    Files.createDirectories(target.resolveSibling("")).resolve(".draft");
            Files.copy(jar, temporaryFile, StandardCopyOption.REPLACE_EXISTING);
            Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + target + ": " + e, e);
        }
    }

    private static String computeDigest(Path jar, String registration) {
        try (var in = new DigestInputStream(Files.newInputStream(jar), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of()
                    .formatHex(in.getMessageDigest().digest(registration.getBytes(StandardCharsets.UTF_8)), 0, 6);
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException("Cannot read " + jar + ": " + e, e);
        }
    }
}
