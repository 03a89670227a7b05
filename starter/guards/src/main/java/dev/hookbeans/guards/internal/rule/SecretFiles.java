package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes reads that disclose a credentials file. */
final class SecretFiles {

    private static final Pattern SECRET_NAME = Pattern.compile(
            "\\.env(?:[._-].*|\\*)?|[^.].*\\.env|id_(?:rsa|dsa|ecdsa|ed25519)[\\w*-]*"
                    + "|ssh_host_\\w+_key|.*\\.(?:key|p8|p12|pfx|jks|jceks|keystore|ppk|kdbx)|\\.keystore|.*(?:key|priv).*\\.pem|\\*\\.pem"
                    + "|[._]netrc|\\.pgpass|\\.git-credentials|\\.vault-token|\\.pypirc|\\.s3cfg|settings-security\\.xml|secring\\.gpg"
                    + "|application_default_credentials\\.json|service[_-]?account(?:[_-]key)?\\.json|client_secret.*\\.json");

    private static final Pattern PUBLIC_NAME =
            Pattern.compile("(?:.*[._-])?(?:example|sample|template|tmpl|tpl|dist|defaults?|schema"
                    + "|pub|public|pubkey|truststore|cacerts)(?:[._-].*)?|.*\\.(?:md|[cm]?[jt]s|py)");

    /** Credential files, relative to a home directory. A name that ends with a slash includes everything below it. */
    private static final List<String> HOME_FILES = List.of(
            ".m2/settings.xml",
            ".gradle/gradle.properties",
            ".sbt/.credentials",
            ".ivy2/.credentials",
            ".aws/credentials",
            ".aws/sso/cache/",
            ".azure/accessTokens.json",
            ".azure/msal_token_cache.json",
            ".config/gcloud/credentials.db",
            ".config/gcloud/access_tokens.db",
            ".config/gcloud/legacy_credentials/",
            ".config/gh/hosts.yml",
            ".kube/config",
            ".docker/config.json",
            ".terraform.d/credentials.tfrc.json",
            ".cargo/credentials.toml",
            ".gem/credentials",
            ".gnupg/private-keys-v1.d/",
            ".claude/.credentials.json",
            ".codex/auth.json",
            ".ssh/id_ed25519",
            ".ssh/id_rsa",
            ".my.cnf");

    private static final Pattern SSH_KEY =
            Pattern.compile(".*/\\.ssh/(?!(?:config|known_hosts|authorized_keys)[^/]*$)[^/]+(?<!\\.pub)");
    private static final Pattern SECRET_VARIABLE =
            Pattern.compile("(?i)\\$\\{?\\w{0,60}(?:key|token|secret|pass|pwd|url)");
    private static final List<String> USUAL_NAMES = List.of(".env", ".env.local", ".env.production", ".netrc");

    private final Workspace workspace;

    SecretFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    boolean isSecret(FileAccess read) {
        if (FileListing.findSource(read).stream()
                        .flatMap(listing -> listing.listNamePatterns().stream())
                        .anyMatch(SecretFiles::isSecretPath)
                || (read.isRecursive()
                        && read.command().findOptionValues("--include", "--glob").stream()
                                .anyMatch(glob -> isSecretPath(glob.text())))) {
            return true;
        }
        if (isSecretPath(read.word().text())) {
            return read.path().filter(Files::isDirectory).isEmpty();
        }
        Path path = read.path().orElse(null);
        if (path == null) {
            return false;
        }
        Path home = workspace.getEnvironment().home();
        if (read.word().isGlob() || read.isRecursive()) {
            // A search of the whole project or home directory is left to output redaction.
            boolean selective =
                    !Workspace.covers(path, home) || !read.command().program().matches("grep|rg|ag");
            if ((selective && HOME_FILES.stream().map(home::resolve).anyMatch(read::affects))
                    || USUAL_NAMES.stream().map(path::resolveSibling).anyMatch(read::affects)) {
                return true;
            }
        }
        Path real = read.command().isRemote() ? path : workspace.resolveLinks(path);
        return isSecretPath(path.toString())
                || (!real.equals(path) && isSecretPath(real.toString()))
                || path.equals(home.resolve(".npmrc"))
                || (path.toString().endsWith(".pem") && DataRules.readText(real).contains("PRIVATE KEY-----"));
    }

    static boolean isSecretPath(String text) {
        String path = "/" + text.replace('\\', '/');
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        if (path.length() > 4096 || name.length() > 255) {
            return false;
        }
        if (SECRET_NAME.matcher(name).matches()) {
            return !PUBLIC_NAME.matcher(name).matches();
        }
        return path.equals("//etc/shadow")
                || name.matches(".*\\.tfstate(?:\\.backup)?")
                || (path.contains("/.")
                        && (SSH_KEY.matcher(path).matches()
                                || HOME_FILES.stream()
                                        .anyMatch(file -> file.endsWith("/")
                                                ? path.contains("/" + file)
                                                : path.endsWith("/" + file))));
    }

    /** Returns whether {@code read} shows the content or copies it to an unprotected name, and does not merely use it. */
    static boolean disclosesContent(FileAccess read, List<ShellCommand> script) {
        ShellCommand command = read.command();
        return switch (command.program()) {
            case "source" -> printsVariables(script);
            case "docker", "uv", "dotenv", "helm", "terraform", "sshpass", "wc", "cmp", "sha256sum", "md5sum" -> false;
            case "keytool" -> command.hasOption("-importkeystore") && !command.hasOption("-destkeystore");
            case "node", "bun" -> !command.findOptionValues("--env-file").contains(read.word());
            case "openssl" ->
                command.subcommand().orElse("").matches("rsa|ec|pkey|pkcs8|pkcs12|base64|enc")
                        && !command.hasOption("-out", "-pubout", "-nokeys")
                        && (command.hasOption("-text") || !command.hasOption("-noout"));
            case "sed", "perl" -> !command.hasOption("-i");
            case "cp", "Copy-Item", "install" ->
                command.operands().isEmpty()
                        || !isSecretPath(command.operands().getLast().text());
            case "grep", "rg", "ag" -> !command.hasOption("-q", "-l", "-L", "-c") && !isExported(command, script);
            default -> !isExported(command, script);
        };
    }

    /** Returns whether the credential that {@code printer} prints goes to a variable, an argument or a login. */
    static boolean isOutputConsumed(ShellCommand printer, List<ShellCommand> script) {
        return script.stream().anyMatch(command -> consumesOutput(command, printer)) && !printsVariables(script);
    }

    private static boolean consumesOutput(ShellCommand command, ShellCommand printer) {
        if (command.hasOption("--password-stdin", "--with-token", "--import") || command.matches("gh", "secret")) {
            return command.upstreamCommands().anyMatch(printer::equals);
        }
        return !command.matches("echo")
                && !command.matches("printf")
                && Stream.concat(command.words().stream(), command.assignments().values().stream())
                        .anyMatch(word -> word.producers().contains(printer));
    }

    /** Recognizes {@code export $(cat .env)} and its variants, which load the file like {@code source}. */
    private static boolean isExported(ShellCommand reader, List<ShellCommand> script) {
        return script.stream()
                        .filter(command -> command.matches("export") || command.matches("env"))
                        .flatMap(command -> command.words().stream())
                        .anyMatch(word -> word.producers().contains(reader))
                && !printsVariables(script);
    }

    private static boolean printsVariables(List<ShellCommand> script) {
        return script.stream().anyMatch(command -> switch (command.program()) {
            case "printenv" -> true;
            case "env", "set", "export", "declare" ->
                command.assignments().isEmpty()
                        && Stream.of(command.toString().split(" ", -1)).skip(1).allMatch("-p"::equals);
            case "echo", "printf" -> SECRET_VARIABLE.matcher(command.toString()).find();
            default -> false;
        });
    }
}
