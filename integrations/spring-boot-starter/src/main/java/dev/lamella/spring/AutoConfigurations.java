package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.ConfigurationClassPostProcessor;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * Runs some of Boot's auto-configurations in a mod's context, after the mod's own configuration has been read.
 *
 * <p>An auto-configuration backs off if it finds a bean like its own, and it also looks for that bean in the application. So while the
 * conditions are evaluated, the mod's bean factory has a parent that shows only the beans that the mod really shares. Afterwards the
 * new beans can be injected with all of the application's beans.
 */
final class AutoConfigurations {
    private final ModApplicationContext context;
    private final DefaultListableBeanFactory shown = new DefaultListableBeanFactory();
    private final List<Class<?>> classes = new ArrayList<>();

    AutoConfigurations(ModApplicationContext context) {
        this.context = context;
    }

    /** The first of these classes that the application has. Boot 3 and Boot 4 keep an auto-configuration in different packages. */
    static Optional<Class<?>> find(ModApplicationContext context, String... names) {
        return Stream.of(names)
                .flatMap(name -> context.libraries.find(name).stream())
                .findFirst();
    }

    /** Adds a configuration class. They run in the order in which they are added. */
    void add(Class<?> configuration) {
        classes.add(configuration);
    }

    /**
     * Lets the conditions see the application's bean of a type.
     *
     * @throws ModRefusal if the application has none, or several of which none is primary
     */
    <T> T share(Class<T> type, String purpose) {
        T bean = context.hostBeans().getBeanProvider(type).getIfUnique();
        if (bean == null) {
            throw new ModRefusal("its " + purpose + " need the application's " + type.getSimpleName()
                    + ". Give the application one such bean, or mark one of several as @Primary.");
        }
        if (!shown.containsBean(type.getName())) {
            shown.registerBeanDefinition(type.getName(), new RootBeanDefinition(type, () -> bean));
        }
        return bean;
    }

    void run() {
        if (classes.isEmpty()) {
            return;
        }
        var processor = new ConfigurationClassPostProcessor();
        processor.setEnvironment(context.getEnvironment());
        processor.setResourceLoader(new EntryJarScanner(context));
        processor.setBeanClassLoader(context.mod.classLoader());
        context.withParent(shown, () -> {
            var reader = new AnnotatedBeanDefinitionReader(context);
            classes.forEach(type -> reader.registerBean(type, type.getName()));
            processor.processConfigBeanDefinitions(context.getDefaultListableBeanFactory());
        });
    }

    /** A scan for repositories finds only the classes of the entry jar, even if the application shares a package below the mod's. */
    private static final class EntryJarScanner extends PathMatchingResourcePatternResolver {
        private final ModApplicationContext context;

        EntryJarScanner(ModApplicationContext context) {
            super(context);
            this.context = context;
        }

        @Override
        public Resource[] getResources(String pattern) throws IOException {
            if (!pattern.startsWith(CLASSPATH_ALL_URL_PREFIX) || !pattern.endsWith(".class")) {
                return super.getResources(pattern);
            }
            String paths = pattern.substring(CLASSPATH_ALL_URL_PREFIX.length());
            return context.jar.names().stream()
                    .filter(file -> getPathMatcher().match(paths, file))
                    .map(file -> new ClassPathResource(file, context.mod.classLoader()))
                    .toArray(Resource[]::new);
        }
    }
}
