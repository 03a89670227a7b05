package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.dispatch.OneShot;
import dev.hookbeans.internal.KnownSecrets;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringApplicationRunListener;

/**
 * Intercepts a {@code SpringApplication.run} call whose first argument is {@code hooks}, runs that command, and never
 * returns.
 */
final class HooksCommandRunListener implements SpringApplicationRunListener {

    /**
     * Runs the command. The constructor is the only early callback that Boot 3 and 4 share: {@code starting} takes a
     * type that has moved to another package.
     */
    @SuppressWarnings("SystemExitOutsideMain")
    HooksCommandRunListener(SpringApplication application, String[] args) {
        if (args.length > 0 && args[0].equals("hooks")) {
            NativeAccessRelauncher.relaunchIfNeeded(List.of(args)).ifPresent(System::exit);
            System.setErr(KnownSecrets.createMaskingStream(System.err));
            OutputStream stdout = OneShot.redirectStdout();
            String[] rest = Arrays.copyOfRange(args, 1, args.length);
            System.exit(HooksCommand.execute(application, UserEnvironment.system(), stdout, rest));
        }
    }
}
