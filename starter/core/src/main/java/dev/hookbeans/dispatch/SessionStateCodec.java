package dev.hookbeans.dispatch;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hookbeans.event.internal.EventCodec;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.module.SimpleModule;

/** The JSON form of one type of session state. It exists only for a type whose values can be read back. */
final class SessionStateCodec {

    private static final JsonMapper MAPPER = EventCodec.getMapper()
            .rebuild()
            .annotationIntrospector(new SealedTypeIntrospector())
            .changeDefaultVisibility(
                    visibility -> visibility.withFieldVisibility(Visibility.ANY).withCreatorVisibility(Visibility.ANY))
            .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS, MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .addModule(new SimpleModule("path-keys").addKeyDeserializer(Path.class, new KeyDeserializer() {
                @Override
                public Object deserializeKey(String key, DeserializationContext context) {
                    return Path.of(key);
                }
            }))
            .build();

    private static final Map<Type, SessionStateCodec> CODECS = new ConcurrentHashMap<>();

    private final JavaType type;

    private SessionStateCodec(Type type) {
        this.type = MAPPER.constructType(type);
        requireReadable(this.type, MAPPER._deserializationContext(), new HashSet<>());
    }

    /**
     * Creates the codec of {@code type}. Throws {@link IllegalArgumentException} if that type, or one that it contains,
     * cannot be deserialized.
     */
    static SessionStateCodec of(Type type) {
        return CODECS.computeIfAbsent(type, SessionStateCodec::new);
    }

    /**
     * Deserializes {@code json}. Empty if {@code json} is null, or was written for an incompatible version of the type.
     */
    <T> Optional<T> read(@Nullable String json) {
        try {
            return Optional.ofNullable(json)
                    .<T>map(text -> MAPPER.readValue(text, type))
                    .filter(value -> hasAllProperties(MAPPER.readTree(json), toTree(value), true));
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }

    /**
     * Serializes {@code value}. Throws {@link IllegalArgumentException} if {@code value} contains a subclass whose
     * fields would be lost.
     */
    String write(Object value) {
        String json = MAPPER.writerFor(type).writeValueAsString(value);
        Object restored = MAPPER.readValue(json, type);
        // Both are serialized by their runtime classes.
        if (!hasAllProperties(MAPPER.valueToTree(restored), MAPPER.valueToTree(value), false)) {
            throw new IllegalArgumentException("A " + value.getClass().getName() + " would lose fields when read as "
                    + type.toCanonical() + ". Declare the exact types, or seal their supertypes.");
        }
        return json;
    }

    private JsonNode toTree(Object value) {
        return MAPPER.readTree(MAPPER.writerFor(type).writeValueAsString(value));
    }

    /**
     * Whether {@code actual} has each property of {@code expected}, with the same JSON type.
     *
     * @param allowInitialized whether a property may be missing if its value shows that the class initialized it
     */
    private static boolean hasAllProperties(JsonNode actual, JsonNode expected, boolean allowInitialized) {
        if (actual.isMissingNode()) {
            return allowInitialized && !expected.toString().matches("null|false|0(\\.0)?|\\[]|\\{}");
        }
        if (actual.getNodeType() != expected.getNodeType()) {
            return (actual.isNull() || expected.isNull())
                    && actual.size() + expected.size() == 0
                    && !expected.isNumber();
        }
        if (expected.isObject()) {
            return expected.propertyStream()
                    .allMatch(
                            entry -> hasAllProperties(actual.path(entry.getKey()), entry.getValue(), allowInitialized));
        }
        // The elements of a set may have changed their order.
        return IntStream.range(0, expected.size())
                .allMatch(index -> hasAllProperties(actual.path(index), expected.path(index), allowInitialized)
                        || actual.valueStream()
                                .anyMatch(element -> hasAllProperties(element, expected.path(index), false)));
    }

    private static void requireReadable(JavaType type, DeserializationContext context, Set<JavaType> visited) {
        if (!visited.add(type)) {
            return;
        }
        if (type.isJavaLangObject() || type.hasRawClass(Number.class)) {
            throw createUnreadableException(type, "does not determine the class of its values");
        }
        ValueDeserializer<?> deserializer;
        try {
            deserializer = context.findNonContextualValueDeserializer(type);
            context.findRootValueDeserializer(type); // Also resolves the keys of a map.
        } catch (JacksonException e) {
            throw createUnreadableException(type, "has no JSON form: " + e.getOriginalMessage());
        }
        if (type.getContentType() != null) {
            requireReadable(type.getContentType(), context, visited);
        }
        if (context.findTypeDeserializer(type) != null) {
            AnnotatedClass annotated = context.introspectBeanDescription(type).getClassInfo();
            for (NamedType subtype : context.getConfig()
                    .getSubtypeResolver()
                    .collectAndResolveSubtypesByTypeId(context.getConfig(), annotated)) {
                requireReadable(context.constructSpecializedType(type, subtype.getType()), context, visited);
            }
        } else if (deserializer instanceof AbstractDeserializer) {
            throw createUnreadableException(type, "is abstract and not sealed");
        }
        if (deserializer instanceof BeanDeserializerBase bean && !type.isAbstract()) {
            if (!bean.getValueInstantiator().canInstantiate()) {
                throw createUnreadableException(
                        type, "has no constructor without parameters, and none that takes its fields");
            }
            bean.properties().forEachRemaining(property -> requireReadable(property.getType(), context, visited));
        }
    }

    private static IllegalArgumentException createUnreadableException(JavaType type, String cause) {
        return new IllegalArgumentException(type.toCanonical() + " " + cause);
    }

    /** Treats a sealed type of the application as if it were annotated with {@link JsonTypeInfo}. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    private static final class SealedTypeIntrospector extends JacksonAnnotationIntrospector {

        private static final long serialVersionUID = 1;

        /**
         * Returns the permitted subtypes. The bodies of enum constants are permitted subclasses, but are not separate
         * types.
         */
        @Override
        public @Nullable List<NamedType> findSubtypes(MapperConfig<?> config, Annotated annotated) {
            return annotated.getRawType().isEnum() ? null : super.findSubtypes(config, annotated);
        }

        @Override
        public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
            JsonTypeInfo.Value declared = super.findPolymorphicTypeInfo(config, annotated);
            if (declared != null || !(annotated instanceof AnnotatedClass)) {
                return declared;
            }
            Class<?> type = annotated.getRawType();
            if (!type.isSealed() || type.isEnum() || type.getName().startsWith("java.")) {
                return null;
            }
            JsonTypeInfo.Value typeInfo = JsonTypeInfo.Value.from(getClass().getAnnotation(JsonTypeInfo.class));
            // An interface may permit an enum, whose JSON has no room for a type property.
            return type.isInterface()
                    ? typeInfo.withInclusionType(JsonTypeInfo.As.WRAPPER_OBJECT)
                    : typeInfo.withDefaultImpl(type);
        }
    }
}
