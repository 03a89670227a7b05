package dev.hookbeans.agent.internal;

import dev.hookbeans.event.Answer;
import java.util.List;

/**
 * An answer reduced to the features that one agent supports, before encoding.
 *
 * @param notes describe what was changed or dropped; they contain no payload or hook text
 */
public record AdaptedResult(Answer answer, List<String> notes) {}
