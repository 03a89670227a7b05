package dev.hookbeans.sample.sourcehint;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.tool.ReadResponse;
import java.util.regex.Pattern;

/** Adds context that names the source file when the model reads a generated file. */
@ClaudeHooks
class SourceHint {

    /** Matches the header comment in which protoc and ANTLR name the source file. */
    private static final Pattern SOURCE = Pattern.compile("(?m)^// (?:source:|Generated from) (\\S+\\.(?:proto|g4))");

    @OnPostToolUse // The matcher "Read" follows from the parameter type.
    Context pointToSource(ReadResponse read) {
        return SOURCE.matcher(read.text())
                .results()
                .findFirst()
                .map(source ->
                        Context.of("This file is generated, and the next build overwrites it. To change it, edit "
                                + source.group(1) + "."))
                .orElse(Context.none());
    }
}
