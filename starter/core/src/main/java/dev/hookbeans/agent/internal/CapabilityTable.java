package dev.hookbeans.agent.internal;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A matrix of the capabilities or events of each agent, for the documentation and the console.
 *
 * @param agents the columns
 */
public record CapabilityTable(List<AgentAdapter> agents, List<Row> rows) {

    /** One cell per agent; an empty cell means unsupported. */
    public record Row(String label, List<String> cells) {}

    public static CapabilityTable ofCapabilities() {
        return of(Stream.of(Capability.values())
                .map(capability -> createRow(capability.getLabel(), agent -> agent.supports(capability) ? "yes" : "")));
    }

    /** Lists the events supported by at least one agent other than Claude Code, with their native names. */
    public static CapabilityTable ofEvents() {
        return of(AgentAdapter.all().stream()
                .flatMap(agent -> agent.getEvents().stream())
                .distinct()
                .map(event -> createRow(event, agent -> formatEventCell(agent, event)))
                .filter(row -> row.cells().stream().skip(1).anyMatch(cell -> !cell.isEmpty())));
    }

    private static String formatEventCell(AgentAdapter agent, String event) {
        if (!agent.getEvents().contains(event)) {
            return "";
        }
        return agent.toNativeEvent(event).equals(event) ? "yes" : agent.toNativeEvent(event);
    }

    private static CapabilityTable of(Stream<Row> rows) {
        return new CapabilityTable(AgentAdapter.all(), rows.toList());
    }

    private static Row createRow(String label, Function<AgentAdapter, String> cell) {
        return new Row(label, AgentAdapter.all().stream().map(cell).toList());
    }

    /** Renders the table. A dagger marks an agent that is not {@linkplain AgentAdapter#isTestedWithClient() tested}. */
    public String toMarkdown() {
        Row header = createRow("", agent -> agent.displayName() + (agent.isTestedWithClient() ? "" : " †"));
        return Stream.concat(Stream.of(header, createRow("---", agent -> "---")), rows.stream())
                .map(row -> "| " + row.label() + " | " + String.join(" | ", row.cells()) + " |\n")
                .collect(Collectors.joining());
    }
}
