package dev.hookbeans.worker.maven;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads the parameters of a planned execution as Maven would inject them: with properties and default values. */
record MojoConfiguration(MavenSession session, MojoExecution execution) {

    Optional<String> findValue(String name) {
        return Optional.ofNullable(execution.getConfiguration().getChild(name)).flatMap(this::evaluate);
    }

    List<String> listValues(String name) {
        return listElements(name).stream()
                .flatMap(element -> evaluate(element).stream())
                .toList();
    }

    List<Xpp3Dom> listElements(String name) {
        return Stream.ofNullable(execution.getConfiguration().getChild(name))
                .flatMap(parent -> Stream.of(parent.getChildren()))
                .toList();
    }

    Optional<String> evaluate(Xpp3Dom element) {
        try {
            var evaluator = new PluginParameterExpressionEvaluator(session, execution);
            Object value = evaluator.evaluate(element.getValue());
            return Optional.ofNullable(
                            value != null ? value : evaluator.evaluate(element.getAttribute("default-value")))
                    .map(Object::toString)
                    .filter(text -> !text.isEmpty());
        } catch (ExpressionEvaluationException e) {
            throw new IllegalStateException("Cannot evaluate " + element.getName() + " of " + execution, e);
        }
    }
}
