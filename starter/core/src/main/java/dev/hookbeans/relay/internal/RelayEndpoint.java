package dev.hookbeans.relay.internal;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The address and secrets of a running relay server, stored as one line in an owner-only file. The three secrets are
 * random for each run.
 *
 * @param greeting sent first by the server; a relay sends nothing until it has received it
 * @param token authenticates the relay to the server
 * @param seal authenticates the server's response; sent only to clients that presented the token
 */
public record RelayEndpoint(long pid, int port, String greeting, String token, String seal) {

    static RelayEndpoint generate(int port) {
        SecureRandom random = new SecureRandom();
        return new RelayEndpoint(
                ProcessHandle.current().pid(),
                port,
                generateSecret(random),
                generateSecret(random),
                generateSecret(random));
    }

    public static Optional<RelayEndpoint> read(Path file) {
        try {
            String[] words = Files.readString(file).strip().split(" ", -1);
            return words.length == 5
                    ? Optional.of(new RelayEndpoint(
                            Long.parseLong(words[0]), Integer.parseInt(words[1]), words[2], words[3], words[4]))
                    : Optional.empty();
        } catch (IOException | NumberFormatException _) {
            return Optional.empty();
        }
    }

    public void publish(Path file) {
        OwnerOnlyFiles.write(file, pid + " " + port + " " + greeting + " " + token + " " + seal + "\n");
    }

    private static String generateSecret(SecureRandom random) {
        byte[] bytes = new byte[16];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    @Override
    public String toString() {
        return "pid " + pid + ", port " + port;
    }
}
