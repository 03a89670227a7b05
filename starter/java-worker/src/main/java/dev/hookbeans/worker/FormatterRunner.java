package dev.hookbeans.worker;

import com.sun.source.util.JavacTask;
import dev.hookbeans.worker.WorkerProtocol.Format;
import dev.hookbeans.worker.WorkerProtocol.Formatted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Runs the classes of the build's own formatter plugin, so that the output is the build's. */
final class FormatterRunner {

    private static final Pattern IMPORT = Pattern.compile(
            "\\bimport\\s+(?:static\\s+)?[\\p{javaJavaIdentifierPart}.]+\\.(\\p{javaJavaIdentifierPart}+)\\s*;");
    private static final String REFERENCES_CLASS = "class HookbeansImportReferences";

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager fileManager = compiler.getStandardFileManager(null, null, null);
    private final Map<List<String>, ClassLoader> classLoaders = new HashMap<>();
    private final Map<String, Object> spotlessFormatters = new HashMap<>();

    Formatted format(Format request) throws IOException, ReflectiveOperationException {
        if (!isParsable(request)) {
            return new Formatted(request.source());
        }
        ClassLoader loader = classLoaders.get(request.classPath());
        if (loader == null) {
            loader = createClassLoader(request.classPath());
            classLoaders.put(request.classPath(), loader);
        }
        Thread.currentThread().setContextClassLoader(loader);
        if (!request.spotless()) {
            return new Formatted(runSpringJavaFormat(loader, request));
        }
        String formatted = runSpotless(loader, request, request.source());
        Set<String> removed = findImportedNames(request.source());
        removed.removeAll(findImportedNames(formatted));
        return new Formatted(
                request.keepUnusedImports() && !removed.isEmpty()
                        ? formatKeeping(removed, loader, request)
                        : formatted);
    }

    static URLClassLoader createClassLoader(List<String> classPath) throws IOException {
        URL[] urls = new URL[classPath.size()];
        for (int index = 0; index < urls.length; index++) {
            urls[index] = Path.of(classPath.get(index)).toUri().toURL();
        }
        // The system class loader defines javac's classes, which formatters and processors use.
        return new URLClassLoader(urls, ClassLoader.getSystemClassLoader());
    }

    private boolean isParsable(Format request) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-proc:none",
                "--enable-preview",
                "-source",
                String.valueOf(Runtime.version().feature()));
        List<InMemorySource> sources = List.of(new InMemorySource(request.file(), request.source()));
        ((JavacTask) compiler.getTask(null, fileManager, diagnostics, options, null, sources)).parse();
        return diagnostics.getDiagnostics().stream().noneMatch(found -> found.getKind() == Diagnostic.Kind.ERROR);
    }

    /**
     * Formats the source and preserves the imports of {@code names}. No formatter option does that, so a temporary
     * class at the end refers to them.
     */
    private String formatKeeping(Set<String> names, ClassLoader loader, Format request)
            throws IOException, ReflectiveOperationException {
        String references = names.stream().map(name -> name + " field;").collect(Collectors.joining(" "));
        String formatted =
                runSpotless(loader, request, request.source() + "\n" + REFERENCES_CLASS + " {" + references + "}\n");
        return formatted.substring(0, formatted.lastIndexOf(REFERENCES_CLASS)).stripTrailing()
                + (formatted.endsWith("\r\n") ? "\r\n" : "\n");
    }

    private static Set<String> findImportedNames(String source) {
        return IMPORT.matcher(source)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private String runSpotless(ClassLoader loader, Format request, String source)
            throws IOException, ReflectiveOperationException {
        String configuration = Objects.requireNonNull(request.configuration());
        Object formatter = spotlessFormatters.get(configuration);
        if (formatter == null) {
            formatter = deserialize(configuration, loader);
            spotlessFormatters.put(configuration, formatter);
        }
        Class<?> stateType = loader.loadClass("com.diffplug.spotless.DirtyState");
        Object state = stateType
                .getMethod("of", formatter.getClass(), File.class, byte[].class)
                .invoke(
                        null,
                        formatter,
                        new File(request.file()),
                        source.getBytes(Charset.forName(request.encoding())));
        if ((boolean) stateType.getMethod("isClean").invoke(state)
                || (boolean) stateType.getMethod("didNotConverge").invoke(state)) {
            return source;
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        stateType.getMethod("writeCanonicalTo", OutputStream.class).invoke(state, output);
        return output.toString(Charset.forName(request.encoding()));
    }

    private static Object deserialize(String base64, ClassLoader loader) throws IOException, ClassNotFoundException {
        try (var input = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(base64))) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, loader);
            }
        }) {
            return input.readObject();
        }
    }

    private static String runSpringJavaFormat(ClassLoader loader, Format request) throws ReflectiveOperationException {
        Class<?> configType = loader.loadClass("io.spring.javaformat.config.JavaFormatConfig");
        Object config = configType.getMethod("findFrom", File.class).invoke(null, new File(request.moduleDirectory()));
        Class<?> formatterType = loader.loadClass("io.spring.javaformat.formatter.FileFormatter");
        Object edit = formatterType
                .getMethod("formatFile", File.class, Charset.class, String.class)
                .invoke(
                        formatterType.getConstructor(configType).newInstance(config),
                        new File(request.file()),
                        Charset.forName(request.encoding()),
                        request.configuration());
        return (boolean) edit.getClass().getMethod("hasEdits").invoke(edit)
                ? (String) edit.getClass().getMethod("getFormattedContent").invoke(edit)
                : request.source();
    }
}
