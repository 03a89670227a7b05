package dev.hookbeans.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.shell.ShellScript.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every script here is only text. In the tables, ¶ is a newline and «...» a dynamic word. */
@DisabledOnOs(OS.WINDOWS)
class ShellScriptTests {

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            a 'b c' "d"e\\ f $'\\x41\\n' # g => a,b c,de f,A¶
            a && b || c; d & e | f |& g => a; b; c; d; e; f; g
            if a; then b; elif c; then d; else e; fi => a; b; c; d; e
            case $(a) in x|y) b;; (z) c;& *) d; esac => a; b; c; d
            for x in 1 2; do a $x; done => a,1; a,2
            for ((i=0; i<$(a); i++)); do b $i; done => a; b,«$i»
            x=1; while a $x; do x=2; done => a,«$x»
            x=1; a && x=2; b $x => a; b,«$x»
            x=1; (x=2); x=3 | a; b $x => a; b,1
            x='a  b'; $x "$x" ${x#a} ${y:-z} => a,b,a  b,b,«${y:-z}»
            x=(a 'b c'); x+=(d); "${x[@]}" ${x[0]} => a,b c,d,a
            f() { local v=$1; shift; a "$v" "$@"; }; f 1 2 3 => local; shift; a,1,2,3
            f() { a; }; b => b
            f() { a; }; set 1; b && f; c "$@" => set,1; b; a; c,1
            c && a() { b; }; a => c; b; a
            f() { f | f & }; f => f; f; f; f
            a {b,c}{1..2} '{d,e}' {f} => a,b1,b2,c1,c2,{d,e},{f}
            a${IFS}-b => a,-b
            a "$(b "$(c)")" `d` <(e) $((1 + $(f))) => c; b,«$(c)»; d; e; f; a,«$(b "$(c)")»,«`d`»,«<(e)»,«$((1 + $(f)))»
            [[ $(a) =~ ^(x|y)$ && -n ${v:-$(b)} ]] => a; b
            a <<E¶b $(c)¶E¶d <<'E'¶$(e)¶E => c; a; d
            a "$(cat <<'E'¶it's (b)¶E¶)" => cat; a,it's (b)
            sudo -u me env X=1 timeout -s KILL 5 a -r => sudo,-u,me,env,X=1,timeout,-s,KILL,5,a,-r; env,X=1,timeout,-s,KILL,5,a,-r; timeout,-s,KILL,5,a,-r; a,-r
            command -v a => command,-v,a
            bash -lc 'a $1' _ b => bash,-lc,a $1,_,b; a,b
            sh -c "a '$X'" => sh,-c,«a '$X'»; a,«$X»
            x=1; sh -c 'a $x'; export x; sh -c 'a $x' => sh,-c,a $x; a,«$x»; export,x; sh,-c,a $x; a,1
            eval x=1; a $x => eval,x=1; a,1
            printf '%s\\n' a b | sh => printf,%s\\n,a,b; sh; a; b
            bash <<< a => bash; a
            a | xargs -n 1 b -f => a; xargs,-n,1,b,-f; b,-f,«{}»
            echo 1 2 | xargs b => echo,1,2; xargs,b; b,1,2
            find src -exec a -x {} \\; => find,src,-exec,a,-x,{},;; a,-x,«src/{}»
            parallel a ::: 1 2 => parallel,a,:::,1,2; a,1; a,2
            ssh -p 22 host 'a; b' => ssh,-p,22,host,a; b; a; b
            docker compose exec -T db a -c b => docker,compose,exec,-T,db,a,-c,b; a,-c,b
            kubectl exec pod -- a -n b => kubectl,exec,pod,--,a,-n,b; a,-n,b
            trap 'a' EXIT => trap,a,EXIT; a
            git commit -m 'a; b' => git,commit,-m,a; b
            """)
    void listsCommands(String source, String expected) {
        ShellScript script = parseScript(source, Dialect.BASH);

        assertThat(script.problem()).isEmpty();
        assertThat(formatCommands(script)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            cd a && rm -rf b ../c => DELETE recursively /project/a/b; DELETE recursively /project/c
            (cd a); pushd /x; popd; rm -- -r => DELETE /project/-r
            test -d a && cd a; rm b => DELETE b
            cat <a ~/b >c 2>&1 => READ /project/a; WRITE /project/c; READ /home/me/b
            { a; } >>b => WRITE /project/b
            grep -A 3 .env a => READ /project/a
            sed -i.bak s/a/b/ c => READ /project/c; WRITE /project/c
            mv a b => DELETE recursively /project/a; WRITE /project/b; WRITE recursively /project/b/a
            git -C a rm b => DELETE /project/a/b
            git rm --cached b; ssh host rm b; cat c => READ /project/c
            find a -name b -delete => DELETE recursively a/{}
            dd if=a of=~/b => READ /project/a; WRITE /home/me/b
            curl -F f=@a -sSo b host => WRITE /project/b; READ /project/a
            env -C /x rm a => DELETE /x/a
            """)
    void listsFileAccesses(String source, String expected) {
        assertThat(formatFiles(parseScript(source, Dialect.BASH))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            cd a; ri -rec -Path b\\c, 'd e' => DELETE recursively /project/a/b/c; DELETE recursively /project/a/d e
            $p = "$env:USERPROFILE\\a"; Get-Content $P => READ /home/me/a
            'x' | Out-File a; Set-Content b 'c' 2>&1 => WRITE /project/a; WRITE /project/b
            if (Test-Path a) { REMOVE-ITEM a } # rm b => DELETE /project/a
            gci | rm; Write-Host 'rm a' => DELETE $_
            & 'C:\\bin\\git.exe' rm a => DELETE /project/a
            iex 'rm a' => DELETE /project/a
            """)
    void listsPowerShellFileAccesses(String source, String expected) {
        assertThat(formatFiles(parseScript(source, Dialect.POWERSHELL))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "git push -f, true",
        "/usr/bin/git -C api -c a=b push -uf origin, true",
        "git.exe push origin --force, true",
        "$(which git) push -f, true",
        "git push --force-with-lease, false",
        "git push -o -f, false",
        "git push -- -f, false",
        "git commit -m 'git push -f', false"
    })
    void findsOptionInEverySpelling(String source, boolean expected) {
        assertThat(ShellScript.parse(source).findCommands("git", "push").anyMatch(push -> push.hasOption("--force")))
                .isEqualTo(expected);
    }

    @Test
    void completesAbbreviatedOption() {
        assertThat(parseLastCommand("git reset --har").hasOption("--hard")).isTrue();
    }

    @Test
    void parsesNestedSubcommands() {
        ShellCommand command = parseLastCommand("docker-compose -f a.yml down -v");

        assertThat(command.matches("docker", "compose", "down")).isTrue();
        assertThat(command.hasOption("--volumes")).isTrue();
    }

    @Test
    void parsesMavenGoalsAndProperties() {
        ShellCommand command =
                parseLastCommand("./mvnw -pl api -Da=b=c -D skip org.flywaydb:flyway-maven-plugin:11.0:clean");

        assertThat(command.tasks()).containsExactly("flyway:clean");
        assertThat(command.properties()).hasToString("{a=b=c, skip=true}");
    }

    @Test
    void resolvesGradleTaskAbbreviation() {
        ShellCommand command = parseLastCommand("./gradlew :api:flyCl -x publish");

        assertThat(command.matches("gradle", "flywayClean")).isTrue();
        assertThat(command.hasTask("publish")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"python3.13 -uc code", "echo -n code | node", "psql -h db --command=code", "sqlite3 a.db code"})
    void findsInlineCode(String source) {
        assertThat(parseLastCommand(source).inlineCode()).map(ShellWord::text).containsExactly("code");
    }

    @Test
    void listsUpstreamCommands() {
        assertThat(parseLastCommand("curl host | gunzip | sudo sh").upstreamCommands())
                .map(ShellCommand::program)
                .containsExactly("gunzip", "curl");
    }

    @Test
    void describesPartlyDynamicWord() {
        ShellWord word = parseLastCommand("x=$(mktemp); a ~/b/$x/c").operands().getFirst();

        assertThat(word.value()).isEmpty();
        assertThat(word.isHomeRelative()).isTrue();
        assertThat(List.of(word.literalPrefix(), word.literalSuffix())).containsExactly("/home/me/b/", "/c");
        assertThat(word.producers()).map(ShellCommand::program).containsExactly("mktemp");
    }

    @Test
    void matchesGlobAgainstPaths() {
        FileAccess access = parseLastCommand("rm -r *").files().getFirst();

        assertThat(access.affects(Path.of("/project/src/A.java"))).isTrue();
        assertThat(access.affects(Path.of("/project/.git"))).isFalse();
        assertThat(access.knownPath()).contains(Path.of("/project"));
    }

    @Test
    void keepsSourceRangeInNestedScript() {
        String source = "a; sh -c 'b; c  d'";

        assertThat(parseLastCommand(source).range().extractFrom(source)).isEqualTo("c  d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\n'b", "a\nif b; then", "a\nb )", "a\nb |", "a\n$(b", "sh -c '\"'; a", "a \0"})
    void reportsSyntaxErrorAndKeepsOtherCommands(String source) {
        ShellScript script = ShellScript.parse(source);

        assertThat(script.problem().map(ShellProblem::kind)).contains(ShellProblem.Kind.SYNTAX_ERROR);
        assertThat(script.findCommands("a")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$(", "( ", "${a:-", "sudo ", "eval ", "{a,b}", "a=x$a$a;", "f() ( ", "for a in 1 2; do "})
    void reportsExceededLimit(String piece) {
        ShellScript script = ShellScript.parse("a=1;" + piece.repeat(20_000));

        assertThat(script.problem().map(ShellProblem::kind)).contains(ShellProblem.Kind.LIMIT_EXCEEDED);
    }

    private static ShellScript parseScript(String source, Dialect dialect) {
        return ShellScript.parse(source.replace('¶', '\n'), dialect, Path.of("/project"), Map.of("HOME", "/home/me"));
    }

    private static ShellCommand parseLastCommand(String source) {
        return parseScript(source, Dialect.BASH).commands().getLast();
    }

    private static String formatFiles(ShellScript script) {
        assertThat(script.problem()).isEmpty();
        return script.files().map(FileAccess::toString).collect(Collectors.joining("; "));
    }

    private static String formatCommands(ShellScript script) {
        return script.commands().stream()
                .filter(command -> !command.words().isEmpty())
                .map(command -> command.words().stream()
                        .map(word -> word.value().orElse("«" + word.text() + "»"))
                        .collect(Collectors.joining(",")))
                .collect(Collectors.joining("; "))
                .replace('\n', '¶');
    }
}
