package dev.hookbeans.shell;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a command inherits from the constructs around it. */
record ExecutionContext(
        ShellScript.Dialect dialect, Input input, @Nullable ShellCommand wrapper, boolean remote) {

    /**
     * Standard input.
     *
     * @param producers the commands of the pipeline's previous stage
     * @param previous the input of that stage
     */
    record Input(
            @Nullable ShellWord text,
            List<ShellCommand> producers,
            @Nullable Input previous) {

        static final Input UNKNOWN = new Input(null, List.of(), null);

        Stream<ShellCommand> streamProducers() {
            return Stream.iterate(this, Objects::nonNull, Input::previous).flatMap(input -> input.producers.stream());
        }
    }

    ExecutionContext withInput(Input replacement) {
        return new ExecutionContext(dialect, replacement, wrapper, remote);
    }

    ExecutionContext withDialect(ShellScript.Dialect replacement) {
        return new ExecutionContext(replacement, input, wrapper, remote);
    }
}
