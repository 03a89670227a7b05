package dev.hookbeans.document;

import static java.util.Map.entry;

import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds password arguments that can be recognized only from the program's name, such as that of
 * {@code docker login -p}. A command may be part of a permission rule, a JSON string or prose.
 */
final class CommandSecretScanner {

    /**
     * By program and required leading word, the arguments that hold a password. {@code -p=} takes only an attached
     * value, {@code -u:} a user and a password, and a word without a dash precedes the password.
     */
    private static final Map<String, String> PASSWORD_ARGUMENTS = Map.ofEntries(
            entry("docker login", "-p"),
            entry("podman login", "-p"),
            entry("skopeo login", "-p"),
            entry("helm login", "-p"),
            entry("oc login", "-p"),
            entry("az login", "-p"),
            entry("cf login", "-p"),
            entry("gh secret", "-b --body"),
            entry("vault login", "login"),
            entry("cargo login", "login"),
            entry("twine", "-p"),
            entry("mysql", "-p="),
            entry("mysqldump", "-p="),
            entry("mysqladmin", "-p="),
            entry("mariadb", "-p="),
            entry("mongo", "-p"),
            entry("mongosh", "-p"),
            entry("mongodump", "-p"),
            entry("mongorestore", "-p"),
            entry("cqlsh", "-p"),
            entry("cypher-shell", "-p"),
            entry("redis-cli", "-a --pass"),
            entry("valkey-cli", "-a --pass"),
            entry("sqlcmd", "-P"),
            entry("mosquitto_pub", "-P"),
            entry("mosquitto_sub", "-P"),
            entry("ldapsearch", "-w"),
            entry("ldapmodify", "-w"),
            entry("sshpass", "-p"),
            entry("zip", "-P"),
            entry("unzip", "-P"),
            entry("7z", "-p="),
            entry("openssl", "-k -pass: -passin: -passout:"),
            entry("curl", "-u: --user: -U: --proxy-user: -b --oauth2-bearer"),
            entry("wget", "--user:"),
            entry("http", "-a: --auth:"));

    /** A credential helper that prints a literal contains the credential. */
    private static final String HELPER_KEY = "(?<=(?:Helper|CredentialExport)\\\\?\" {0,9}: {0,9}\\\\?\")";

    private static final Pattern COMMAND_START = Pattern.compile("(?<![\\w.-])(?:"
            + PASSWORD_ARGUMENTS.keySet().stream()
                    .map(key -> key.split(" ", -1)[0])
                    .distinct()
                    .collect(Collectors.joining("|"))
            + "|(?=echo |printf )(?:" + HELPER_KEY + "(?<helper>\\w+)|\\w+(?=[^\\n]{0,300}-stdin\\b))) ");

    private static final int COMMAND_CHARS = 4000;
    private static final int PARSE_ATTEMPTS = 4;

    private final SecretScanner.RangeConsumer consumer;
    private final StringBuilder source = new StringBuilder();

    /** For each character of {@link #source} and its end, the index in the scanned text. */
    private final int[] offsets = new int[COMMAND_CHARS + 1];

    private CommandSecretScanner(SecretScanner.RangeConsumer consumer) {
        this.consumer = consumer;
    }

    static void scan(String text, SecretScanner.RangeConsumer consumer) {
        Matcher start = COMMAND_START.matcher(text);
        if (!start.find()) {
            return;
        }
        var scanner = new CommandSecretScanner(consumer);
        boolean inString = false;
        int index = 0;
        do {
            for (; index < start.start(); index++) {
                switch (text.charAt(index)) {
                    case '\\' -> index++;
                    case '"' -> inString = !inString;
                    case '\n' -> inString = false;
                    default -> {}
                }
            }
            int end = scanner.readCommand(text, start.start(), inString);
            scanner.scanCommands(start.group("helper") != null);
            start.region(end, text.length());
        } while (start.find());
    }

    /** Reads to the end of the line or of the enclosing string, resolving that string's escapes, and returns that index. */
    private int readCommand(String text, int start, boolean inString) {
        source.setLength(0);
        int index = start;
        for (; index < text.length() && source.length() < COMMAND_CHARS; index++) {
            char character = text.charAt(index);
            boolean continued = text.startsWith("\\\n", index) || text.startsWith("\\\r\n", index);
            if (character == '\n' || character == '\r' || (inString && character == '"')) {
                break;
            }
            offsets[source.length()] = index;
            if (continued) {
                index = text.indexOf('\n', index);
                character = ' ';
            } else if (inString && character == '\\' && index + 1 < text.length()) {
                character = text.charAt(++index) == 'n' ? '\n' : text.charAt(index);
            }
            source.append(character);
        }
        offsets[source.length()] = index;
        return index;
    }

    private void scanCommands(boolean credentialHelper) {
        ShellScript script = ShellScript.parse(source.toString());
        // The closing delimiter of the enclosing rule, quotation or code span is not part of the command.
        for (int attempt = 1; attempt < PARSE_ATTEMPTS && script.problem().isPresent(); attempt++) {
            script = ShellScript.parse(script.source().replaceFirst("(?::\\*)?[)'\"`][^)'\"`]*$", ""));
        }
        for (ShellCommand command : script.commands()) {
            PASSWORD_ARGUMENTS.forEach((key, arguments) -> {
                String[] required = key.split(" ", -1);
                if (isProgram(command, required[0])
                        && (required.length == 1
                                || command.words().stream().anyMatch(word -> word.isAnyOf(required[1])))) {
                    for (String argument : arguments.split(" ", -1)) {
                        scanArgument(command.words(), argument);
                    }
                }
            });
            if (credentialHelper) {
                scanPrintedText(command);
            } else if (command.words().stream().anyMatch(word -> word.text().matches("--(password|token)-stdin"))) {
                command.upstreamCommands().forEach(this::scanPrintedText);
            }
        }
    }

    /**
     * Whether {@code command} runs the program {@code name}. Compares the name as written, since
     * {@link ShellCommand#program()} resolves aliases such as {@code oc}.
     */
    private static boolean isProgram(ShellCommand command, String name) {
        return !command.words().isEmpty() && ("/" + command.words().getFirst().text()).endsWith("/" + name);
    }

    private void scanPrintedText(ShellCommand command) {
        if (command.matches("echo") || command.matches("printf")) {
            command.operands().stream()
                    .filter(word -> !word.text().startsWith("%"))
                    .forEach(word -> acceptWord(word, 0, false));
        }
    }

    private void scanArgument(List<ShellWord> words, String argument) {
        String option = argument.replaceFirst("[=:]$", "");
        boolean afterColon = argument.endsWith(":");
        for (int index = 1; index < words.size(); index++) {
            String word = words.get(index).text();
            if (word.equals(option) && !argument.endsWith("=") && index + 1 < words.size()) {
                acceptWord(words.get(index + 1), 0, afterColon);
            } else if (option.length() == 2 ? word.startsWith(option) : word.startsWith(option + "=")) {
                acceptWord(words.get(index), option.length() == 2 ? 2 : option.length() + 1, afterColon);
            }
        }
    }

    private void acceptWord(ShellWord word, int prefixLength, boolean afterColon) {
        int start = word.range().start() + prefixLength;
        int end = word.range().end();
        if (afterColon) {
            start = source.indexOf(":", start) + 1;
            start = start <= word.range().start() ? end : start;
        }
        while (start < end && "\"'".indexOf(source.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && "\"'".indexOf(source.charAt(end - 1)) >= 0) {
            end--;
        }
        boolean isOption = prefixLength == 0 && word.text().startsWith("-");
        if (start < end
                && !word.isDynamic()
                && !isOption
                && !source.substring(start, end).matches(":?\\*")) {
            consumer.accept(offsets[start], offsets[end]);
        }
    }
}
