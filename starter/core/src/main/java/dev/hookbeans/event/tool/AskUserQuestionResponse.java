package dev.hookbeans.event.tool;

import java.util.List;
import java.util.Map;

/** The response of the AskUserQuestion tool. {@code answers} maps the text of each question to the user's answer. */
@Tool("AskUserQuestion")
public record AskUserQuestionResponse(List<Question> questions, Map<String, String> answers) implements ToolResponse {}
