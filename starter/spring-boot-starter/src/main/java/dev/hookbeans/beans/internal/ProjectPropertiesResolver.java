package dev.hookbeans.beans.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.annotation.ProjectProperties;
import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.beans.HookParameter;
import dev.hookbeans.dispatch.Hook.DefinitionException;
import dev.hookbeans.dispatch.Hook.Handler;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.event.HookException;
import dev.hookbeans.internal.FileChangeDetector;
import dev.hookbeans.internal.LruCache;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ClassUtils;
import org.springframework.validation.Validator;
import org.springframework.validation.annotation.Validated;

/** Supplies {@link ProjectProperties} records, cached per project until their file changes. */
final class ProjectPropertiesResolver implements HookArgumentResolver {

    /** The validator's class name. It is loaded by name, because Bean Validation is not a dependency of the starter. */
    private static final String VALIDATOR_CLASS =
            "org.springframework.validation.beanvalidation.LocalValidatorFactoryBean";

    private record CacheEntry(Object properties, FileChangeDetector detector) {}

    private final Map<Class<?>, Handler<HookCall, ?>> loaders = new HashMap<>();

    @Override
    public Optional<Handler<HookCall, ?>> bindParameter(HookParameter parameter) {
        return parameter.getType().isAnnotationPresent(ProjectProperties.class)
                ? Optional.of(loaders.computeIfAbsent(parameter.getType(), ProjectPropertiesResolver::createLoader))
                : Optional.empty();
    }

    private static Handler<HookCall, ?> createLoader(Class<?> type) {
        String location = type.getAnnotation(ProjectProperties.class).value();
        Path relativePath = Path.of(location).normalize();
        if (!type.isRecord() || relativePath.getRoot() != null || relativePath.startsWith("..") || location.isBlank()) {
            throw new DefinitionException(
                    type.getSimpleName() + " has @ProjectProperties(\"" + location + "\").",
                    "Annotate a record, and give a file path inside the project, such as .hookbeans/policy.yaml.");
        }
        Validator validator = createValidator(type);
        LruCache<Path, CacheEntry> cache = new LruCache<>(Limits.OPEN_PROJECTS);
        return call -> {
            Path file = call.projectRoot().resolve(relativePath);
            CacheEntry entry = cache.get(file).orElse(null);
            if (entry == null || !entry.detector().isCurrent()) {
                entry = loadFile(file, type, validator);
                cache.put(file, entry);
            }
            return entry.properties();
        };
    }

    private static CacheEntry loadFile(Path file, Class<?> type, @Nullable Validator validator) {
        FileChangeDetector detector = new FileChangeDetector();
        detector.trackFile(file);
        try {
            return new CacheEntry(new YamlPropertiesBinder(TextFile.read(file)).bindRecord(type, validator), detector);
        } catch (DocumentException e) {
            throw new HookException(
                    HookException.Kind.HANDLER,
                    e.origin() + ": " + Secrets.mask(e.reason()).replaceFirst("\\.$", ""));
        }
    }

    private static @Nullable Validator createValidator(Class<?> type) {
        if (!type.isAnnotationPresent(Validated.class)) {
            return null;
        }
        try {
            Object validator = BeanUtils.instantiateClass(ClassUtils.forName(VALIDATOR_CLASS, type.getClassLoader()));
            ((InitializingBean) validator).afterPropertiesSet();
            return (Validator) validator;
        } catch (Exception | LinkageError e) {
            throw new DefinitionException(
                    type.getSimpleName() + " is @Validated, but Bean Validation is not available: "
                            + NestedExceptionUtils.getMostSpecificCause(e) + ".",
                    "Add spring-boot-starter-validation, or check the values in the record's constructor.");
        }
    }
}
