package dev.hookbeans.event.tool;

import java.util.List;
import java.util.Map;

/**
 * The input of the AskUserQuestion tool: multiple-choice questions for the user.
 *
 * @param answers maps the text of a question to its answer; a hook can set them in a rewrite to answer instead of the
 *     user
 */
@Tool("AskUserQuestion")
public record AskUserQuestionInput(List<Question> questions, Map<String, String> answers) implements ToolInput {
    public AskUserQuestionInput withAnswers(Map<String, String> answers) {
        return new AskUserQuestionInput(questions, answers);
    }
}
