package dev.hookbeans.benchmarks;

import dev.hookbeans.shell.ShellScript;
import java.nio.file.Path;
import java.util.List;

/** {@code shell}: compares the parse time of a script with that of one ten times as long. */
final class ShellBenchmark implements Benchmark {

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        measure(
                "Parse commands",
                "",
                "name=api; ./mvnw -pl \"$name\" -DskipTests verify 2>&1 | tee \"logs/$(date +%F)-build.log\"\n",
                "");
        measure(
                "Parse a here-document",
                "cat > notes.md <<EOF\n",
                "A line of text with $name and 'quotes'.\n",
                "EOF\n");
    }

    private static void measure(String title, String header, String line, String footer) throws Exception {
        InterleavedTimer timer = new InterleavedTimer(title);
        for (int megabytes : new int[] {1, 10}) {
            String source = header + line.repeat(megabytes * 1_000_000 / line.length()) + footer;
            timer.add(megabytes + " MB", () -> ShellScript.parse(source).problem(), problem -> problem.isEmpty());
        }
        timer.run(1, 3);
    }
}
