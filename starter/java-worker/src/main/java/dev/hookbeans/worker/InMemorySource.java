package dev.hookbeans.worker;

import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** Source text under the URI of its file, from which Lombok finds {@code lombok.config}. */
final class InMemorySource extends SimpleJavaFileObject {

    private final String text;

    InMemorySource(String file, String text) {
        super(Path.of(file).toUri(), Kind.SOURCE);
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }
}
