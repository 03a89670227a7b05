package dev.hookbeans.shell;

import java.util.List;
import java.util.Random;

/**
 * Generates bash scripts whose only commands are builtins, wrappers and recording stubs: {@code ok} succeeds, {@code no}
 * fails, and {@code skipped} stands in branches that are never taken. A stub's first argument is a serial number.
 */
final class ScriptGenerator {

    private static final List<String> WORD_PARTS = List.of(
            "a",
            "-rf",
            "--x=y",
            "é",
            "a/b.c",
            "if",
            "done",
            "x#y",
            "''",
            "\"\"",
            "'a b'",
            "'$v; ok'",
            "'\\'",
            "\"a'b\"",
            "\"\\\"\\$\\\\\\a\"",
            "\\ ",
            "\\;",
            "\\'",
            "a\\\nb",
            "\"x\ny\"",
            "$'\\t\\x41\\101\\''",
            "$\"t\"",
            "'*'",
            "\\?",
            "$v",
            "${v}",
            "\"$v\"",
            "$w",
            "\"${w}\"",
            "$empty",
            "\"$empty\"",
            "${empty:-d e}",
            "\"${empty:-'d' e}\"",
            "${v:+\"p q\"}",
            "${empty+s}",
            "${#v}",
            "${v#?}",
            "\"${w%%[ ]*}\"",
            "${v/a/b}",
            "${v^^}",
            "${list[1]}",
            "\"${list[@]}\"",
            "${list[*]}",
            "\"${list[*]}\"",
            "\"$@\"",
            "${1}",
            "\"$#\"",
            "{p,q}",
            "{1..3}",
            "{a,{b,c}}",
            "{z}",
            "$(echo s t)",
            "\"$(printf '%s-' 1 2)\"",
            "`echo b`",
            "${IFS}",
            "\"$((1 + 2))\"");

    private final Random random;
    private int serialNumber;

    ScriptGenerator(long seed) {
        this.random = new Random(seed);
    }

    String generateScript() {
        return "v=a1 w=' b  c' empty=; list=(1 'l m' ''); set -- p 'q r'\n" + generateList(3);
    }

    private String generateList(int depth) {
        StringBuilder list = new StringBuilder();
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            list.append(generateStatement(depth)).append(choose("; ", "\n", " # ok 0 'comment\n", ";\n\n"));
        }
        return list.toString();
    }

    private String generateStatement(int depth) {
        if (depth == 0) {
            return generateCall("ok");
        }
        String body = generateList(depth - 1);
        return switch (random.nextInt(22)) {
            case 0 -> "{ " + body + "}" + choose("", " 2>&1", " >/dev/null");
            case 1 -> "( v=sub; " + body + ")";
            case 2 -> "if " + generateCall("ok") + "; then " + body + "else skipped 0; fi";
            case 3 -> "if " + generateCall("no") + "\nthen skipped 0; elif ! no 0; then " + body + "fi";
            case 4 -> "for item in x 'y z'; do ok " + ++serialNumber + " $item; " + body + "done";
            case 5 -> choose("while ok", "until no") + " 0; do " + generateCall("ok") + "; break; done";
            case 6 -> "case x in a|b) skipped 0;; (x) " + body + ";; esac";
            case 7 -> {
                String name = "f" + ++serialNumber;
                yield choose(name + "() ", "function " + name + " ") + "{ local v=loc; " + body + "}; " + name
                        + " 'u v' w";
            }
            case 8 -> generateCall("ok") + choose(" && ", " &&\n") + generateCall("no") + " || " + generateCall("ok");
            case 9 -> generateCall("ok") + choose(" | ", " |& ") + generateCall("ok");
            case 10 -> generateCall("ok") + " & wait";
            case 11 -> {
                // Bash 5.2 prints a substitution and parses it again, and loses separators after a here-document.
                String inner = body.contains("\nE\n") || body.contains("\tE\n") ? "ok 0 <<E\nskipped 0 )\nE\n" : body;
                yield generateCall("ok") + " \"pre$( " + inner + ")post\"";
            }
            case 12 -> "eval " + quote(body);
            case 13 -> choose("v=", "v+=", "export v=", "declare w=") + choose("'n  o'", "x$empty", "\"a$#\"", "a\\ b");
            case 14 -> "{ ok " + ++serialNumber + " <<E\nskipped 0 '$(" + generateCall("ok") + ")'\nE\n}";
            case 15 -> "{ ok " + ++serialNumber + " <<-'E'\n\t$(skipped 0)\n\tE\n}";
            case 16 -> choose("command ", "/usr/bin/env -u A B=1 ", "v=prefix ", "time -p ", "! ") + generateCall("ok");
            case 17 -> {
                String script = "ok " + ++serialNumber + " \"$X\" 'a b' && no 0";
                yield choose(
                        "X=1 /bin/bash -c " + quote(script),
                        "echo " + quote(script) + " | X=2 /bin/bash",
                        "X=3 /bin/bash <<< " + quote(script));
            }
            case 18 -> "[[ -z \"$(" + generateCall("ok") + ")\" && a =~ ^(a|b)$ ]]";
            case 19 -> "echo a b | /usr/bin/xargs ok " + ++serialNumber;
            default -> generateCall("ok");
        };
    }

    private String generateCall(String stub) {
        StringBuilder call = new StringBuilder(choose(stub, stub, "'" + stub + "'", "\\" + stub, stub + "\"\""));
        call.append(' ').append(++serialNumber);
        for (int wordCount = random.nextInt(4); wordCount > 0; wordCount--) {
            call.append(choose(" ", "\t", " \\\n "));
            String first = WORD_PARTS.get(random.nextInt(WORD_PARTS.size()));
            // A name directly after $v would form another variable, which is unset.
            call.append(first.replaceFirst("^\\$(\\w+)$", random.nextBoolean() ? "$0." : "\\${$1}"));
            if (random.nextBoolean()) {
                call.append(WORD_PARTS.get(random.nextInt(WORD_PARTS.size())));
            }
        }
        return call + choose("", "", "", " 2>/dev/null", " </dev/null");
    }

    private String choose(String... alternatives) {
        return alternatives[random.nextInt(alternatives.length)];
    }

    static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
