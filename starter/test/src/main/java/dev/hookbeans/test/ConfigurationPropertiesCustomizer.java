package dev.hookbeans.test;

import java.util.List;
import java.util.Map;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.type.StandardAnnotationMetadata;
import org.springframework.stereotype.Component;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.MergedContextConfiguration;

/** Registers {@code types} as {@code @EnableConfigurationProperties} would, so that a record is bound, not autowired. */
record ConfigurationPropertiesCustomizer(List<Class<?>> types) implements ContextCustomizer {

    static boolean isPropertiesType(Class<?> type) {
        return AnnotatedElementUtils.hasAnnotation(type, ConfigurationProperties.class)
                && !AnnotatedElementUtils.hasAnnotation(type, Component.class);
    }

    @Override
    @SuppressWarnings("deprecation") // The only constructor that a subclass can call.
    public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration merged) {
        // Boot's registrar is not public, but the annotation imports it.
        Class<?> registrar =
                EnableConfigurationProperties.class.getAnnotation(Import.class).value()[0];
        MergedAnnotations annotations = MergedAnnotations.of(List.of(MergedAnnotation.of(
                EnableConfigurationProperties.class, Map.of("value", types.toArray(Class<?>[]::new)))));
        BeanUtils.instantiateClass(registrar, ImportBeanDefinitionRegistrar.class)
                .registerBeanDefinitions(
                        new StandardAnnotationMetadata(ConfigurationPropertiesCustomizer.class) {
                            @Override
                            public MergedAnnotations getAnnotations() {
                                return annotations;
                            }
                        },
                        (BeanDefinitionRegistry) context.getBeanFactory());
    }
}
