package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewedPlanTests {

    @TempDir
    Path home;

    private EditPlan planWrite(String name, String text) {
        return TextFile.read(home.resolve(name)).replace(text);
    }

    @Test
    void rejectsOperationThatPlansOtherContent() {
        assertThatThrownBy(() -> planWrite("a", "reviewed")
                        .applyThrough(() -> planWrite("a", "other").apply(UserEnvironment.isolated(home))))
                .isInstanceOf(DocumentException.Conflict.class);
        assertThat(home.resolve("a")).doesNotExist();
    }

    @Test
    void returnsOwnBackupAndNotNewest() {
        var backup = planWrite("a", "reviewed").applyThrough(() -> {
            planWrite("a", "reviewed").apply(UserEnvironment.isolated(home));
            planWrite("b", "later").apply(UserEnvironment.isolated(home));
        });
        assertThat(backup.orElseThrow().files()).containsExactly(home.resolve("a"));
    }

    @Test
    void viewAfterPlanHasCreatedFilesAndLacksDeletedOnes() throws IOException {
        Path deleted =
                Files.createFile(Files.createDirectory(home.resolve("old")).resolve("a"));
        FileView view = FileView.disk().with(TextFile.read(deleted).delete().and(planWrite("new/a", "text")));
        assertThat(view.list(home)).containsExactly(home.resolve("new"));
        assertThat(view.exists(deleted)).isFalse();
        assertThat(view.read(home.resolve("new/a")).text()).isEqualTo("text");
    }
}
