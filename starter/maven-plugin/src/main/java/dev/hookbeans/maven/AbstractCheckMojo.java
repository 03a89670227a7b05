package dev.hookbeans.maven;

import dev.hookbeans.doctor.Baseline;
import dev.hookbeans.document.Finding;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A goal that reports findings, with a baseline and SARIF output. */
abstract class AbstractCheckMojo extends AbstractHookbeansMojo {

    /** What to check. Default: the current directory. */
    @Parameter(property = "hookbeans.paths")
    List<String> paths = List.of();

    /** Omits the findings that this file accepts. */
    @Parameter(property = "hookbeans.baseline")
    @Nullable
    String baseline;

    /** Accepts all present findings in this file. */
    @Parameter(property = "hookbeans.writeBaseline")
    @Nullable
    String writeBaseline;

    /** Also writes the findings to this file, as SARIF. */
    @Parameter(property = "hookbeans.sarif")
    @Nullable
    String sarif;

    final List<Path> resolvePaths() {
        return paths.isEmpty()
                ? List.of(workingDirectory)
                : paths.stream().map(this::resolvePath).toList();
    }

    /** Returns the baseline to apply, after writing {@code findings} to it if that was requested. */
    final Optional<Baseline> prepareBaseline(List<Finding> findings) {
        if (writeBaseline != null) {
            Baseline.write(resolvePath(writeBaseline), findings).apply(environment);
        }
        return Optional.ofNullable(writeBaseline != null ? writeBaseline : baseline)
                .map(file -> Baseline.read(resolvePath(file)));
    }

    /** Logs the text and writes the SARIF file before failing, so that CI can publish the findings. */
    final void reportFindings(Consumer<PrintWriter> printer, Supplier<JsonNode> sarifSupplier, boolean failed)
            throws IOException, MojoFailureException {
        StringWriter text = new StringWriter();
        printer.accept(new PrintWriter(text));
        List<String> lines = text.toString().lines().toList();
        lines.forEach(failed ? getLog()::error : getLog()::info);
        if (sarif != null) {
            Path file = resolvePath(sarif);
            Files.createDirectories(Objects.requireNonNullElse(file.getParent(), file));
            Files.writeString(file, sarifSupplier.get().toPrettyString() + "\n");
        }
        if (failed) {
            throw new MojoFailureException(lines.getLast());
        }
    }
}
