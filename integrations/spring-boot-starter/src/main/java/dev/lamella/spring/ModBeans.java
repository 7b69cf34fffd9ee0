package dev.lamella.spring;

import dev.lamella.api.ModContext;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConstructorBound;
import org.springframework.boot.context.properties.bind.BindConstructorProvider;
import org.springframework.boot.context.properties.bind.BindMethod;
import org.springframework.core.annotation.MergedAnnotations;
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
        return metadata.isConcrete()
                && metadata.isIndependent()
                && !metadata.isAnnotated(EnableAutoConfiguration.class.getName());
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
        for (String name : beans.getBeanNamesForType(Object.class, false, false)) {
            Object bean = beans.getSingleton(name);
            Class<?> type = bean == null ? Object.class : AopProxyUtils.ultimateTargetClass(bean);
            if (bean != null && type.getClassLoader() == context.mod.classLoader()) {
                for (Class<?> contract : interfacesOf(type).distinct().toList()) {
                    if (isServiceType(contract) && contract.isInstance(bean)) {
                        offer(context.mod, contract, bean, beans.getOrder(name, bean));
                    }
                }
            }
        }
    }

    private static Stream<Class<?>> interfacesOf(Class<?> type) {
        Stream<Class<?>> supertypes =
                Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()));
        return Stream.concat(
                type.isInterface() ? Stream.of(type) : Stream.empty(), supertypes.flatMap(ModBeans::interfacesOf));
    }

    /** An interface of the JDK or of a framework says how a bean is managed, not what it offers. */
    private static boolean isServiceType(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName())
                && Stream.concat(Stream.of("java", "javax"), LamellaAutoConfiguration.FRAMEWORKS.stream())
                        .noneMatch(name -> type.getName().startsWith(name + "."));
    }

    private static <T> void offer(ModContext mod, Class<T> type, Object bean, int order) {
        mod.services().provide(type, type.cast(bean), order);
    }
}
