package dev.hookbeans.test;

import dev.hookbeans.annotation.ClaudeHooks;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.platform.commons.annotation.Testable;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.test.context.AnnotatedClassFinder;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTestContextBootstrapper;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.util.ClassUtils;

/**
 * Selects the classes of a {@link ClaudeHookTest}. It does not filter a component scan as Spring Boot's slices do,
 * because the types for that differ between Boot 3 and 4.
 */
final class HookSliceBootstrapper extends SpringBootTestContextBootstrapper {

    @Override
    protected Class<?>[] getOrFindConfigurationClasses(MergedContextConfiguration merged) {
        List<Class<?>> specifiedBeans = Stream.of(
                        getSliceAnnotation(merged.getTestClass()).value())
                .filter(type -> !ConfigurationPropertiesCustomizer.isPropertiesType(type))
                .toList();
        Stream<Class<?>> beans =
                specifiedBeans.isEmpty() ? scanHookBeans(merged.getTestClass()) : specifiedBeans.stream();
        return Stream.concat(beans, Stream.of(merged.getClasses())).distinct().toArray(Class<?>[]::new);
    }

    @Override
    protected List<ContextCustomizerFactory> getContextCustomizerFactories() {
        ContextCustomizerFactory properties = (testClass, _) -> new ConfigurationPropertiesCustomizer(
                Stream.of(getSliceAnnotation(testClass).value())
                        .filter(ConfigurationPropertiesCustomizer::isPropertiesType)
                        .toList());
        return Stream.concat(super.getContextCustomizerFactories().stream(), Stream.of(properties))
                .toList();
    }

    @Override
    protected SpringBootTest.WebEnvironment getWebEnvironment(Class<?> testClass) {
        return SpringBootTest.WebEnvironment.NONE;
    }

    private static ClaudeHookTest getSliceAnnotation(Class<?> testClass) {
        return Objects.requireNonNull(TestContextAnnotationUtils.findMergedAnnotation(testClass, ClaudeHookTest.class));
    }

    private static Stream<Class<?>> scanHookBeans(Class<?> testClass) {
        Class<?> application = new AnnotatedClassFinder(SpringBootConfiguration.class).findFromClass(testClass);
        String basePackage = (application == null ? testClass : application).getPackageName();
        var scanner = new ClassPathScanningCandidateComponentProvider(false) {
            // Conditions are left to the context, which knows the test's profiles and properties.
            @Override
            protected boolean isCandidateComponent(MetadataReader type) {
                return type.getAnnotationMetadata().isAnnotated(ClaudeHooks.class.getName());
            }
        };
        List<Class<?>> beanClasses = scanner.findCandidateComponents(basePackage).stream()
                .<Class<?>>map(bean -> ClassUtils.resolveClassName(
                        Objects.requireNonNull(bean.getBeanClassName()), testClass.getClassLoader()))
                .filter(type -> !isPartOfTest(type))
                .toList();
        if (beanClasses.isEmpty()) {
            throw new IllegalStateException("There is no @ClaudeHooks bean in " + basePackage
                    + ". Name the beans to test, as" + " in @ClaudeHookTest(ShellPolicy.class).");
        }
        return beanClasses.stream();
    }

    /** Whether {@code type} is nested in a test class. As in Boot's scans, such a bean belongs to that test alone. */
    private static boolean isPartOfTest(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return outer != null
                && (isPartOfTest(outer)
                        || Stream.of(outer.getDeclaredMethods())
                                .anyMatch(method -> AnnotatedElementUtils.hasAnnotation(method, Testable.class)));
    }
}
