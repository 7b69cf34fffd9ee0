package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConstructorBound;
import org.springframework.boot.context.properties.bind.BindConstructorProvider;
import org.springframework.boot.context.properties.bind.BindMethod;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.OrderUtils;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.stereotype.Component;

/** Turns the classes of a mod's entry jar into beans, and its beans into services. */
final class ModBeans {
    private ModBeans() {}

    static void register(ModApplicationContext context) {
        List<Class<?>> components = context.mod.types().annotatedWith(Component.class).stream()
                .filter(ModBeans::isComponent)
                .toList();
        context.register(components.toArray(Class<?>[]::new));
        for (Class<?> type : context.mod.types().annotatedWith(ConfigurationProperties.class)) {
            if (isComponent(type) && !components.contains(type)) {
                registerProperties(context, type);
            }
        }
        context.register(ModInfrastructure.class);
    }

    /** A main class that the author keeps for running the mod alone would bring in a whole second application. */
    private static boolean isComponent(Class<?> type) {
        AnnotationMetadata metadata = AnnotationMetadata.introspect(type);
        if (!metadata.isAnnotated(EnableAutoConfiguration.class.getName())) {
            return metadata.isConcrete() && metadata.isIndependent();
        }
        if (type.isAnnotationPresent(Import.class)
                || Stream.of(type.getDeclaredMethods()).anyMatch(method -> method.getAnnotations().length > 0)) {
            throw new ModRefusal(
                    type.getName()
                            + " is an application's main class, which a mod passes over. Move its beans, imports and annotated methods to another class.");
        }
        return false;
    }

    /** It has the name that {@code @EnableConfigurationProperties} gives it, so that a mod which says that too gets one bean. */
    private static void registerProperties(ModApplicationContext context, Class<?> type) {
        String prefix =
                MergedAnnotations.from(type).get(ConfigurationProperties.class).getString("prefix");
        String name = prefix.isEmpty() ? type.getName() : prefix + "-" + type.getName();
        var definition = new RootBeanDefinition(type);
        if (BindConstructorProvider.DEFAULT.getBindConstructor(type, false) != null) {
            definition.setAttribute(BindMethod.class.getName(), BindMethod.VALUE_OBJECT);
            definition.setInstanceSupplier(() -> ConstructorBound.from(context.getBeanFactory(), name, type));
        }
        context.registerBeanDefinition(name, definition);
    }

    static void offerAsServices(ModApplicationContext context) {
        DefaultListableBeanFactory beans = context.getDefaultListableBeanFactory();
        for (String name : beans.getBeanDefinitionNames()) {
            Class<?> type = beans.getBeanDefinition(name).isSingleton() ? beans.getType(name) : null;
            // The type of a lazy bean may be known only as an interface.
            if (type != null
                    && (type.getClassLoader() == context.mod.classLoader() || type.isInterface())
                    && context.isDeclaredByTheMod(name)) {
                for (Class<?> service : supertypesOf(type)
                        .distinct()
                        .filter(contract -> isServiceType(contract, context.libraries))
                        .toList()) {
                    offer(context.mod, service, beans.getBean(name), orderOf(beans, name));
                }
            }
        }
    }

    /** A type, and all its superclasses and interfaces. */
    static Stream<Class<?>> supertypesOf(Class<?> type) {
        Stream<Class<?>> direct =
                Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()));
        return Stream.concat(Stream.of(type), direct.flatMap(ModBeans::supertypesOf));
    }

    /** An interface of the JDK or of a framework says how a bean is managed, not what it offers. */
    private static boolean isServiceType(Class<?> type, HostLibraries libraries) {
        ClassLoader loader = type.getClassLoader();
        boolean isOfFramework = libraries.isLibrary(type)
                && Stream.concat(Stream.of("javax", "org.aopalliance"), Sharing.FRAMEWORKS.stream())
                        .anyMatch(name -> type.getName().startsWith(name + "."));
        return type.isInterface()
                && Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName())
                && loader != null
                && loader != ClassLoader.getPlatformClassLoader()
                && !isOfFramework;
    }

    /** The place of a bean by its {@link Ordered} interface, or by the {@code @Order} of its bean method or its class. */
    static int orderOf(ConfigurableListableBeanFactory beans, String name) {
        if (beans.getBean(name) instanceof Ordered ordered) {
            return ordered.getOrder();
        }
        Method factory = beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
                ? definition.getResolvedFactoryMethod()
                : null;
        Integer order = factory == null ? null : OrderUtils.getOrder(factory);
        return order != null
                ? order
                : OrderUtils.getOrder(AopUtils.getTargetClass(beans.getBean(name)), Ordered.LOWEST_PRECEDENCE);
    }

    private static <T> void offer(ModContext mod, Class<T> type, Object bean, int order) {
        mod.services().provide(type, type.cast(bean), order);
    }
}
