package dev.hookbeans.event.internal;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.hookbeans.Limits;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.internal.LocaleDiagnostics;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** Parses and binds event JSON with a dedicated mapper, independent of the host application's. */
public final class EventCodec {

    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])");

    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:[/\\\\]");

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.NESTING)
                            .maxTokenCount(Limits.JSON_TOKENS)
                            .build())
                    .build())
            .annotationIntrospector(new SnakeCaseAliasIntrospector())
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class, list -> list.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, map -> map.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .addModule(new SimpleModule()
                    .addSerializer(Path.class, ToStringSerializer.instance)
                    .addDeserializer(Path.class, new NormalizedPathDeserializer()))
            .build();

    /** The non-nullable components of each built-in event or tool record. Absent collections bind as empty. */
    private static final ClassValue<List<RecordComponent>> REQUIRED_COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            if (!type.isRecord()
                    || !Modifier.isPublic(type.getModifiers())
                    || !type.getName().startsWith("dev.hookbeans.event.")) {
                return List.of();
            }
            return Arrays.stream(type.getRecordComponents())
                    .filter(component -> !component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                    .toList();
        }
    };

    private EventCodec() {}

    /** Parses {@code payload}, or throws a {@link HookException} whose message contains no payload text. */
    public static ObjectNode parse(byte[] payload) {
        if (payload.length > Limits.EVENT_BYTES) {
            throw new HookException(Kind.TOO_LARGE, "the input is larger than " + (Limits.EVENT_BYTES >> 20) + " MiB");
        }
        JsonNode tree;
        try {
            tree = MAPPER.readTree(payload);
        } catch (StreamConstraintsException e) {
            throw e.getOriginalMessage().contains("nesting")
                    ? new HookException(Kind.TOO_DEEP, "the input is nested deeper than " + Limits.NESTING + " levels")
                    : new HookException(
                            Kind.TOO_LARGE,
                            "the input has an overlong name or number, or more than " + Limits.JSON_TOKENS + " tokens");
        } catch (JacksonException e) {
            // Jackson has no single exception type for truncated input.
            if (e.getOriginalMessage().contains("end-of-input")) {
                throw new HookException(
                        Kind.MALFORMED_INPUT, "the input is cut off after " + payload.length + " bytes");
            }
            String location =
                    e.getLocation() == null ? "" : " (line " + e.getLocation().getLineNr() + ")";
            throw new HookException(Kind.MALFORMED_INPUT, "the input is not JSON" + location);
        }
        if (tree instanceof ObjectNode object) {
            return object;
        }
        throw tree.isMissingNode()
                ? new HookException(Kind.EMPTY_INPUT, "the input is empty")
                : new HookException(Kind.MALFORMED_INPUT, "the input is not a JSON object");
    }

    public static JsonMapper getMapper() {
        return MAPPER;
    }

    public static JsonNode toTree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Parses a path from an event. A Windows path is split into segments on any operating system. */
    public static Path parsePath(String text) {
        return Path.of(hasDrive(text) ? text.replace('\\', '/') : text);
    }

    /** Resolves {@code path} against {@code cwd}, with Windows rules if {@code cwd} has a drive letter. */
    public static Path resolvePath(String cwd, String path) {
        if (!hasDrive(cwd)) {
            return Path.of(cwd).resolve(path);
        }
        return hasDrive(path) ? parsePath(path) : parsePath(cwd).resolve(path.replace('\\', '/'));
    }

    private static boolean hasDrive(String path) {
        return DRIVE.matcher(path).lookingAt();
    }

    /** Binds {@code json} to {@code type}. {@code field} is its path for error messages, empty for the root. */
    public static <T> T bind(JsonNode json, Class<T> type, String field) {
        if (json.isNull() || json.isMissingNode()) {
            throw createMissingFieldException(field);
        }
        T value;
        try {
            value = MAPPER.readerFor(type).readValue(json);
        } catch (JacksonException e) {
            String path = e.getPath().stream()
                    .map(reference -> reference.getPropertyName() == null
                            ? "" + reference.getIndex()
                            : reference.getPropertyName())
                    .map(EventCodec::toSnakeCase)
                    .collect(Collectors.joining("."));
            String message =
                    "the input's field " + joinFieldPath(field, path) + " cannot be bound to " + type.getSimpleName();
            throw new HookException(Kind.INVALID_FIELD, message + LocaleDiagnostics.getLocaleHint(e));
        }
        for (RecordComponent component : REQUIRED_COMPONENTS.get(type)) {
            if (isAbsent(component, value)) {
                throw createMissingFieldException(joinFieldPath(field, toSnakeCase(component.getName())));
            }
        }
        return value;
    }

    public static HookException createMissingFieldException(String field) {
        return new HookException(Kind.MISSING_FIELD, "the input lacks the required field " + field);
    }

    public static String toSnakeCase(String name) {
        return WORD_START.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    private static String joinFieldPath(String field, String path) {
        return field.isEmpty() || path.isEmpty() ? field + path : field + "." + path;
    }

    private static boolean isAbsent(RecordComponent component, Object record) {
        try {
            return component.getAccessor().invoke(record) == null;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Adds a snake-case alias to each property, because agents mix camel case and snake case. */
    private static final class SnakeCaseAliasIntrospector extends JacksonAnnotationIntrospector {

        private static final long serialVersionUID = 1;

        @Override
        public @Nullable List<PropertyName> findPropertyAliases(MapperConfig<?> config, Annotated member) {
            List<PropertyName> declared = super.findPropertyAliases(config, member);
            if (declared != null || !(member instanceof AnnotatedMember annotated)) {
                return declared;
            }
            String implicit = findImplicitPropertyName(config, annotated);
            return List.of(PropertyName.construct(toSnakeCase(implicit == null ? member.getName() : implicit)));
        }
    }

    /** Reads a normalized path, so that {@code ..} cannot bypass a guard. Jackson's default reads a colon as a URI. */
    private static final class NormalizedPathDeserializer extends ValueDeserializer<Path> {
        @Override
        public Path deserialize(JsonParser parser, DeserializationContext context) {
            return parsePath(context.readValue(parser, String.class)).normalize();
        }
    }
}
