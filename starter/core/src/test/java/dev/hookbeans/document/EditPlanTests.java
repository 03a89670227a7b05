package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditPlanTests {

    @TempDir
    Path home;

    @TempDir
    Path folder;

    UserEnvironment environment;
    Path file;

    @BeforeEach
    void setUp() {
        environment = UserEnvironment.isolated(home);
        file = folder.resolve("settings.json");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void diffShowsModeOnlyChange() throws IOException {
        Files.writeString(file, "exit");
        assertThat(EditPlan.write(file, Files.readAllBytes(file), true).diff()).endsWith("made executable\n");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void undoRestoresMode() throws IOException {
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(Files.writeString(file, "exit"), ownerOnly);
        EditPlan runnable = EditPlan.write(file, Files.readAllBytes(file), true);
        runnable.apply(environment).orElseThrow().undo().apply(environment);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);
        TextFile.read(file).delete().apply(environment).orElseThrow().undo().apply(environment);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void preservesEncodingAndByteOrderMark(String charset) throws IOException {
        byte[] original = "\uFEFF{\r\n  \"é\": []\r\n}".getBytes(Charset.forName(charset));
        Files.write(file, original);
        JsonDocument.read(file).edit().append("/é", 1).plan().apply(environment);
        assertThat(JsonDocument.read(file).origin("/é/0")).isEqualTo(new Origin(file, 3, 5));
        JsonDocument.read(file).edit().remove("/é/0").plan().apply(environment);
        assertThat(file).hasBinaryContent(original);
    }

    @Test
    void rejectsEditOfUndecodableBytes() throws IOException {
        Files.writeString(file, "{\n\"a\": \"é\"}", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> setModel(file)).hasMessageContaining("Line 2 is not valid UTF-8");
    }

    @Test
    void undoRestoresChangedCreatedAndDeletedFiles() throws IOException {
        Files.writeString(file, "{}");
        Path doomed = Files.writeString(folder.resolve("old.txt"), "old\n");
        EditPlan plan = setModel(file)
                .and(setModel(folder.resolve("a/b/new.json")))
                .and(TextFile.read(doomed).delete());
        assertThat(plan.diff()).contains("-{}\n\\ No newline", "+  \"model\": \"opus\"\n", "+++ /dev/null\n", "-old\n");

        String id = plan.apply(environment).orElseThrow().id();
        assertThat(doomed).doesNotExist();
        Backup.find(environment, id).orElseThrow().undo().apply(environment);

        assertThat(file).hasContent("{}");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("settings.json", "old.txt");
    }

    @Test
    void conflictInOneFileChangesNoFile() throws IOException {
        EditPlan plan = setModel(folder.resolve("a/new.json")).and(setModel(file));
        Files.writeString(file, "{\"theirs\": 1}");
        assertThatThrownBy(() -> plan.apply(environment)).isInstanceOf(DocumentException.Conflict.class);
        assertThat(folder.toFile().list()).containsExactly("settings.json");
        assertThat(Backup.list(environment)).isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void preservesLinksAndMode() throws IOException {
        Path real = Files.writeString(folder.resolve("real.json"), "{}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(file, Files.createSymbolicLink(folder.resolve("hop"), Path.of("real.json")));
        setModel(file).apply(environment);
        assertThat(file).isSymbolicLink();
        assertThat(real).content().contains("opus");
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void rejectsSymbolicLinkLoop() throws IOException {
        Files.createSymbolicLink(file, file);
        assertThatThrownBy(() -> TextFile.read(file))
                .isInstanceOf(DocumentException.Read.class)
                .hasMessageContaining("symbolic links");
    }

    @Test
    void rejectsReadOnlyFile() throws IOException {
        Files.writeString(file, "{}").toFile().setReadOnly();
        assertThatThrownBy(() -> setModel(file).apply(environment)).hasMessageContaining("read-only");
        assertThat(file).hasContent("{}");
    }

    @Test
    void appliesConcurrentEditsAndBoundsBackups() {
        int edits = Limits.BACKUPS + 5;
        IntStream.range(0, edits)
                .parallel()
                .forEach(i -> EditPlan.planAndApply(
                        environment,
                        () -> JsonDocument.read(file).edit().append("/list", i).plan()));
        assertThat(JsonDocument.read(file).at("/list")).hasSize(edits);
        assertThat(Backup.list(environment)).hasSize(Limits.BACKUPS);
    }

    private static EditPlan setModel(Path file) {
        return JsonDocument.read(file).edit().set("/model", "opus").plan();
    }
}
