package dev.hookbeans.acceptance.quota;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A hooks-only module with a migrated table, sealed session state and a property from the hooks profile. */
@SpringBootApplication(proxyBeanMethods = false)
public class QuotaApplication {

    public static void main(String[] args) {
        SpringApplication.run(QuotaApplication.class, args);
    }

    sealed interface Phase {}

    record Running(String command) implements Phase {}

    @ClaudeHooks
    record StateGuard(@Value("${quota.label}") String label) {

        @OnPreToolUse
        PreToolUse.Decision deny(BashInput bash, SessionState<Phase> phase) {
            phase.set(new Running(bash.command()));
            return PreToolUse.deny(label + " " + phase.get().orElseThrow());
        }
    }

    @ClaudeHooks
    record TableGuard(DataSource database) {

        @OnPreToolUse
        PreToolUse.Decision deny(BashInput bash) throws SQLException {
            try (Connection connection = database.getConnection();
                    ResultSet rows = connection.createStatement().executeQuery("select count(*) from quota")) {
                rows.next();
                return PreToolUse.deny(rows.getInt(1) + " rows");
            }
        }
    }
}
