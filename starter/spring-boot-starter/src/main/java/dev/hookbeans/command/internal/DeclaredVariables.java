package dev.hookbeans.command.internal;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.internal.KnownSecrets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.ApplicationListener;

/** Registers the values of declared variables and secret properties for masking, and rejects unset variables. */
final class DeclaredVariables implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {

    private final List<String> propertyArguments;
    private List<String> names = List.of();

    DeclaredVariables(List<String> propertyArguments) {
        this.propertyArguments = propertyArguments;
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        names = Binder.get(event.getEnvironment())
                .bind("hookbeans.listener.variables", Bindable.listOf(String.class))
                .orElseGet(List::of);
        names.forEach(name -> KnownSecrets.add(System.getenv(name)));
        propertyArguments.stream()
                .filter(argument -> !Secrets.mask(argument).equals(argument))
                .forEach(argument -> KnownSecrets.add(argument.substring(argument.indexOf('=') + 1)));
    }

    /**
     * Creates the advisor that rejects unresolvable placeholders. Unlike {@code @Value}, Boot's binder would keep them
     * as literal text.
     */
    ConfigurationPropertiesBindHandlerAdvisor createBindAdvisor() {
        return parent -> new AbstractBindHandler(parent) {
            @Override
            public Object onSuccess(
                    ConfigurationPropertyName property, Bindable<?> target, BindContext context, Object result) {
                String text = switch (result) {
                    case String string -> string;
                    case String[] strings -> Arrays.toString(strings);
                    case Collection<?> elements ->
                        elements.stream()
                                .filter(String.class::isInstance)
                                .toList()
                                .toString();
                    default -> "";
                };
                for (String name : names) {
                    if (text.contains("${" + name + "}")) {
                        throw new IllegalStateException(property + " needs the variable " + name
                                + ", which is not set. Export it, or give it a default with ${" + name + ":}.");
                    }
                }
                return Objects.requireNonNull(super.onSuccess(property, target, context, result));
            }
        };
    }
}
