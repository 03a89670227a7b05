package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class SecretsTests {

    private static final Path FILE = Path.of("settings.json");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"env\": {\"ANYTHING\": \"hush12345\"}}",
                "{\"headers\": {\"X\": \"a \\\"hush12345\\\"\"",
                "{\"options\": {\"apiKey\": \"hush12345\"}}",
                "{\"args\": [\"--api-key\", \"hush12345\"]}",
                "{\"command\": \"GH_TOKEN=hush12345 gh pr list\"}",
                "{\"command\": \"run --password \\\"hush12345\\\"\"}",
                "[\"Bash(curl -H \\\"Authorization: Bearer hush12345\\\" x)\"]",
                "curl -H 'X-Api-Key: hush12345'",
                "{\"env\": {\"UNCLOSED\": \"hush12345\n}}",
                "{\"env\": {\"BARE\": hush12345\n}}",
                "{\"env\": {\"CURLY\": “a hush12345”}}",
                "{\"apiKey\": 1hush2345}",
                "{'env': {'DB_PASSWORD': 'hush12345'}}",
                "{“apiKey”: “hush12345”}",
                "[\"Bash(curl -d '{\\\"password\\\": \\\"hush12345\\\"}' x)\"]",
                "[\"-e\", \"DB_PASSWORD=a&hush12345\"]",
                "[\"Bash(mysql -u me -phush12345 shop)\"]",
                "postgres://me:a@hush12345@db/x",
                "curl -u me:hush12345 localhost",
                "postgres://me:hush12345@db/x",
                "https://host/mcp?key=hush12345&a=b",
                "echo ghp_hush12345ABCDEFGHIJKLMNOP",
                "---\nenv:\n  ANYTHING: hush12345\n---\n",
                "password = 'a hush12345'",
                "[\"Bash(curl -H \\\"Authorization: ApiKey hush\\\" x)\"]",
                "curl -H 'authorization: bearer hush' x",
                "curl -H 'Proxy-Authorization: Negotiate hush' x",
                "send bearer hush12345",
                "git clone https://hush26abcdef@git.test/a/b",
                "mvn -Dsonar.login=hush verify",
                "sqlplus -S scott/hush@db",
                "{\"env\" {\"ANYTHING\": \"hush\"}}",
                "Basic hushbWUaCwYXNzdGVzdA",
                "curl -H X-Api-Key:hush x",
                "curl -H 'Ocp-Apim-Subscription-Key: hush' x",
                "curl -H 'Cookie: theme=dark; session=hush' x",
                "postgres://me:a/hush@db/x",
                "https://hush0123456789abcdef@git.test/x.git",
                "jdbc:oracle:thin:me/hush@db:1521/x",
                "jdbc:postgresql://db/x?user=me&password=hush",
                "{\"url\": \"https://mcp.test/s/hush4Fq9Zt2LmW7xYb1c/mcp\"}",
                "SECRET_KEY_BASE=hush rails s",
                "export DB_PASSWORD_PROD=\"a hush\"",
                "mvn -Dspring.datasource.password=hush test",
                "kubectl create secret generic a --from-literal=password=hush",
                "aws configure set aws_secret_access_key hush/12345",
                "npm config set //registry.test/:_authToken hush",
                "git config --global github.token hush",
                "[\"Bash(docker login -u me -p hush registry.test:*)\", \"Bash(ls)\"]",
                "[\"Bash(sudo /usr/bin/docker login -p \\\"a hush\\\")\"]",
                "Run `redis-cli -h cache -a hush ping` first.",
                "sh -c 'mysqldump -uroot -phush shop'",
                "sshpass -p hush ssh -p 22 host",
                "curl -s \\\n  --user me:hush localhost",
                "echo hush | docker login -u me --password-stdin",
                "{\"apiKeyHelper\": \"echo hush\"}",
                "{\"otelHeadersHelper\": \"printf '%s' 'hush'\"}",
                "keytool -list -storepass hush",
                "[default]\naws_secret_access_key = hush/12345\n",
                "<server><password>a hush</password></server>",
                "-----BEGIN PRIVATE KEY-----\nhush12345\nhush12345==\n-----END PRIVATE KEY-----"
            })
    void masksAndRestoresSecret(String text) {
        String masked = Secrets.maskText(text);
        assertThat(masked).doesNotContain("hush").hasLineCount((int)
                text.lines().count());
        assertThat(Secrets.restore(masked, TextFile.of(FILE, text))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"env\": {\"TOKEN\": \"${TOKEN}\", \"MAX_THINKING_TOKENS\": \"8000\", \"ON\": \"true\"}, \"a\": \"b\"}",
                "{\"headers\": {\"Authorization\": \"Bearer $TOKEN\"}, \"apiKeyHelper\": \"./key.sh\"}",
                "{\"allow\": [\"Bash(gh auth token:*)\", \"Bash(export API_KEY=*)\", \"Bash(task-runner-for-everything)\"]}",
                "curl -H \"Authorization: Bearer ${TOKEN}\" --token=${TOKEN} http://localhost:80/a@b",
                "{\"env\": {\"A\": 1.5E3, \"B\": null, \"C\": [], \"D\": {}, \"E\":\n\"true\"}, \"token\": false}",
                "[\"Bash(mysql -p:*)\", \"Bash(mysql -p shop)\", \"--token=${user_config.token}\"]",
                "docker run -p 8080:80 nginx && mkdir -p out && curl -u me localhost && echo done",
                "[\"Bash(docker login:*)\", \"Bash(docker login -p:*)\", \"Bash(redis-cli -a \\\"$REDIS\\\")\"]",
                "M5Stack Basic v2.6, Basic StyleSheet",
                "kubectl config set-credentials admin && istioctl proxy-config secret deploy/a",
                "TOKEN_FILE=/run/token MAX_TOKENS=8000 docker login --password-stdin registry.test",
                "https://github.com/a/mcp-server/commit/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567",
                "https://mcp.test/docs/getting-started-with-v2",
                "token = read_token()",
                "Basic usage of Bearer tokens"
            })
    void preservesNonSecretText(String text) {
        assertThat(Secrets.maskText(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PIN", "SIM_PIN_2", "cardPin", "X-OTP"})
    void masksShortNumberOnlyUnderPasscodeName(String name) {
        String text = "{\"env\": {\"PING_MS\": \"500\", \"SPIN\": \"1\", \"" + name + "\": \"123456\"}}";
        assertThat(Secrets.maskText(text)).isEqualTo(text.replace("123456", "********(1)"));
    }

    @Test
    void masksAndRestoresJsonNumber() {
        String text = """
                {"env": {"PIN": 123456, "OTP": "123456", "ACCOUNT":
                  12345678901, "PORT": 8080}, "password": 1234, "size": 123456789}""";
        String masked = Secrets.maskText(text);
        assertThat(masked).isEqualTo("""
                {"env": {"PIN": "********(1)", "OTP": "********(2)", "ACCOUNT":
                  "********(3)", "PORT": 8080}, "password": "********(4)", "size": 123456789}""");
        assertThat(Secrets.restore(masked, TextFile.of(FILE, text))).isEqualTo(text);
        assertThat(Secrets.mask(JsonMappers.STRICT.readTree(text))
                        .at("/env/PIN")
                        .asString())
                .isEqualTo(Secrets.MASK);
    }

    @Property(tries = 3000, seed = "1")
    void maskingPreservesJsonValidityAndText(@ForAll long seed) {
        Random random = new Random(seed);
        String[] pieces = "token=|token:|--token|curl -u |Bearer |env|a1|://|:|@|\"|'|\\|\n| |é|********(1)|?key="
                .split("\\|", -1);
        Supplier<String> text = () -> random.ints(random.nextInt(5), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
        ObjectNode tree =
                JsonMappers.STRICT.createObjectNode().put("a", text.get()).put("b", 5);
        tree.putObject(text.get()).putArray("args").add(text.get()).add(text.get());
        tree.put("c", text.get());

        assertThat(Secrets.mask(tree).path("b").asInt()).isEqualTo(5);
        TextFile file = TextFile.of(FILE, tree.toPrettyString());
        assertThat(Secrets.restore(Secrets.maskText(file.text()), file)).isEqualTo(file.text());
    }

    @Test
    void restoresMovedMasksAndRejectsAlteredOnes() {
        TextFile file = TextFile.of(FILE, "{\"env\": {\"A\": \"one\", \"B\": \"t$1o\"}}");
        assertThat(Secrets.restore("[\"********(2)\"]", file)).isEqualTo("[\"t$1o\"]");
        assertThatThrownBy(() -> Secrets.restore("\n********(3)", file)).hasMessageContaining("settings.json:2:1");
    }

    @Test
    void diffShowsChangedSecretWithoutValue() {
        TextFile file = TextFile.of(FILE, "{\"env\": {\n\"A\": \"kept\",\n\"B\": \"old\"\n}}\n");
        assertThat(JsonDocument.parse(file).edit().set("/env/B", "new").plan().diff())
                .contains(" \"A\": \"********(1)\",\n-\"B\": \"********(2)\"\n+\"B\": \"********(3)\"");
    }

    @Test
    void findsOnlyLikelyCredentials() {
        String text =
                "{\"env\": {\"MODE\": \"production1\",\n\"API_KEY\": \"your-key-here\",\n\"DB_PASSWORD\": \"x8Kq0aZp\"}}";
        assertThat(Secrets.find(TextFile.of(FILE, text))).map(Origin::line).containsExactly(3);
    }
}
