package dev.hookbeans.beans.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.bind.validation.BindValidationException;
import org.springframework.boot.context.properties.bind.validation.ValidationBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.validation.FieldError;
import org.springframework.validation.ObjectError;
import org.springframework.validation.Validator;
import tools.jackson.databind.JsonNode;

/**
 * Binds one YAML file with Boot's binder, and reports an error with its line. Placeholders are not resolved, because
 * the file belongs to a repository, which must not read the application's environment.
 */
final class YamlPropertiesBinder {

    private static final String PREFIX = "project";

    private final YamlDocument document;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Map<ConfigurationPropertyName, String> pointers = new HashMap<>();

    /**
     * Parses {@code file}, and throws a {@link DocumentException} if it is not a YAML mapping. A missing file is
     * treated as empty.
     */
    YamlPropertiesBinder(TextFile file) {
        document = YamlDocument.parse(file);
        if (!document.root().isObject()) {
            throw new DocumentException.Decode(document.origin(""), "The file must be a mapping of keys to values.");
        }
        flattenNode(PREFIX, "", document.root());
    }

    /**
     * Binds the file to the record {@code type}. Throws a {@link DocumentException} for an unknown key, a value of the
     * wrong type or a failed validation.
     */
    <T> T bindRecord(Class<T> type, @Nullable Validator validator) {
        BindHandler handler = new NoUnboundElementsBindHandler(BindHandler.DEFAULT);
        try {
            return new Binder(new MapConfigurationPropertySource(values))
                    .bindOrCreate(
                            PREFIX,
                            Bindable.of(type),
                            validator == null ? handler : new ValidationBindHandler(handler, validator));
        } catch (BindException e) {
            throw toDocumentException(e);
        }
    }

    private void flattenNode(String name, String pointer, JsonNode node) {
        pointers.put(ConfigurationPropertyName.adapt(name, '.'), pointer);
        if (node.isObject()) {
            // Without brackets, the binder would drop characters such as / and * from a map key.
            node.forEachEntry((key, value) -> flattenNode(
                    name + (key.matches("[\\w.-]+") ? "." + key : key.startsWith("[") ? key : "[" + key + "]"),
                    JsonDocument.pointer(pointer, key),
                    value));
        } else if (node.isArray() && !node.isEmpty()) {
            for (int index = 0; index < node.size(); index++) {
                flattenNode(name + "[" + index + "]", pointer + "/" + index, node.get(index));
            }
        } else if (!node.isNull()) {
            values.put(name, node.isArray() ? "" : node.asString());
        }
    }

    private DocumentException toDocumentException(BindException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        return switch (cause) {
            case UnboundConfigurationPropertiesException unbound ->
                createException(unbound.getUnboundProperties().iterator().next().getName(), "unknown property");
            case BindValidationException invalid -> {
                ObjectError error = invalid.getValidationErrors().getAllErrors().getFirst();
                ConfigurationPropertyName name = invalid.getValidationErrors().getName();
                yield createException(
                        error instanceof FieldError field
                                ? name.append(ConfigurationPropertyName.adapt(field.getField(), '.'))
                                : name,
                        "" + error.getDefaultMessage());
            }
            default -> createException(failure.getName(), cause.getMessage() != null ? cause.getMessage() : "" + cause);
        };
    }

    /**
     * Creates an exception that names the key as it is written in the file. A missing key gets the position of its
     * nearest parent.
     */
    private DocumentException createException(ConfigurationPropertyName name, String problem) {
        ConfigurationPropertyName nearest = name;
        while (!nearest.isEmpty() && !pointers.containsKey(nearest)) {
            nearest = nearest.getParent();
        }
        String pointer = pointers.getOrDefault(nearest, "");
        String key = nearest.equals(name)
                ? pointer.replace('/', '.').replace("~1", "/").replace("~0", "~")
                : name.toString().substring(PREFIX.length());
        return new DocumentException.Decode(
                document.origin(pointer), key.isEmpty() ? problem : key.substring(1) + ": " + problem);
    }
}
