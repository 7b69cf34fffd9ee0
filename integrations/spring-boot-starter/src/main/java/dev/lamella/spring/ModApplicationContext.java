package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Services;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.TypeConverter;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.HierarchicalMessageSource;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.util.ClassUtils;

/**
 * The context of one mod. It has the application's beans and messages, but does not pass its events up as a child context would:
 * the application must not take a mod's refresh or close for its own, and {@link EventRelay} carries the rest.
 */
final class ModApplicationContext extends GenericApplicationContext {
    final ModContext mod;
    final ModJar jar;
    final HostLibraries libraries;

    private final Binder ownSettings;
    private final List<String> firstBeans = new ArrayList<>();
    private final ConfigurableApplicationContext host;
    private final List<Runnable> afterClose = new ArrayList<>();

    ModApplicationContext(
            ModContext mod,
            ModJar jar,
            ConfigurableApplicationContext host,
            HostLibraries libraries,
            ModProperties properties) {
        super(new Beans(mod));
        this.mod = mod;
        this.jar = jar;
        this.libraries = libraries;
        ConfigurableEnvironment environment = properties.around(host.getEnvironment());
        ownSettings = properties.binder(environment);
        this.host = host;
        getBeanFactory().setParentBeanFactory(new HiddenAdvice(host.getBeanFactory(), getBeanFactory()));
        setId(mod.name());
        setDisplayName("the mod " + mod.name());
        setClassLoader(mod.classLoader());
        setEnvironment(environment);
        setAllowBeanDefinitionOverriding(false);
        setAllowCircularReferences(false);
        getBeanFactory().setConversionService(environment.getConversionService());
        getBeanFactory().registerSingleton("modContext", mod);
    }

    @Override
    public ApplicationContext getParent() {
        return host;
    }

    /** A wrong setting, and a bean's own refusal, are told without the chain of beans that led there. */
    @Override
    public void refresh() {
        try {
            super.refresh();
        } catch (BeansException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof ModRefusal refusal) {
                    throw refusal;
                } else if (cause instanceof ClassNotFoundException missing) {
                    throw new ModRefusal(
                            "it cannot see the class " + missing.getMessage()
                                    + ". If that is the application's, name its package in lamella.share; if another mod's, name that under \"dependencies\"; else put its jar into lib/.");
                } else if (cause instanceof BindException setting) {
                    throw new ModRefusal("the setting " + setting.getName() + " is wrong"
                            + (setting.getOrigin() == null ? "" : " in " + setting.getOrigin()) + ": "
                            + e.getMostSpecificCause().getMessage());
                }
                Optional<ModRefusal> limit = UnsupportedParts.explain(cause);
                if (limit.isPresent()) {
                    throw limit.get();
                }
            }
            throw e;
        }
    }

    /** Adds configuration classes, or components. */
    void register(Class<?>... types) {
        new AnnotatedBeanDefinitionReader(this).register(types);
    }

    <T> void registerInfrastructure(String name, Class<T> type, Supplier<T> bean) {
        registerBean(name, type, bean, definition -> definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE));
    }

    /** Runs an action in the refresh, once the mod's configuration classes have been read and before any of its beans is made. */
    void afterOwnConfiguration(Runnable action) {
        BeanDefinitionRegistryPostProcessor processor = registry -> action.run();
        registerInfrastructure("modAutoConfiguration", BeanDefinitionRegistryPostProcessor.class, () -> processor);
    }

    /** Runs an action while the bean factory has another parent than the application's. */
    void withParent(BeanFactory parent, Runnable action) {
        var beans = (Beans) getBeanFactory();
        beans.temporaryParent = parent;
        try {
            action.run();
        } finally {
            beans.temporaryParent = null;
        }
    }

    /** Has a bean made before the mod's own beans, if it is defined by then. */
    void makeFirst(String bean) {
        firstBeans.add(bean);
    }

    @Override
    protected void initMessageSource() {
        super.initMessageSource();
        if (getBean(MESSAGE_SOURCE_BEAN_NAME) instanceof HierarchicalMessageSource own
                && own.getParentMessageSource() == null) {
            own.setParentMessageSource(getInternalParentMessageSource());
        }
    }

    @Override
    protected void onRefresh() {
        firstBeans.stream().filter(this::containsBeanDefinition).forEach(this::getBean);
    }

    /** What the mod's own files say, without the application's settings. */
    <T> Optional<T> ownSetting(String name, Class<T> type) {
        return Optional.ofNullable(ownSettings.bind(name, type).orElse(null));
    }

    /** For a setting that says where the mod's files are: what the mod's own files say, or else what the application's do. */
    <T> Optional<T> setting(String name, Class<T> type) {
        return ownSetting(name, type)
                .or(() -> Optional.ofNullable(
                        Binder.get(getEnvironment()).bind(name, type).orElse(null)));
    }

    /** Gives some settings the value that the mod's own files have, or else a default. The application's values do not apply. */
    void useOwnSettings(Map<String, String> defaults) {
        Map<String, String> values = new HashMap<>(defaults);
        values.replaceAll((name, fallback) -> ownSetting(name, String.class).orElse(fallback));
        forceSettings(values);
    }

    /** Gives some settings a value, whatever any file says. */
    void forceSettings(Map<String, String> values) {
        getEnvironment()
                .getPropertySources()
                .addAfter(
                        "configurationProperties",
                        new MapPropertySource("Lamella's " + values.keySet(), Map.copyOf(values)));
    }

    /** Whether the mod has a bean definition of a type. It makes no bean to find out. */
    boolean declares(Class<?> type) {
        return getBeanNamesForType(type, true, false).length > 0;
    }

    /** Whether the mod's own jars or its dependencies have a library's class, so that it does not use the application's. */
    boolean hasOwnCopyOf(String className) {
        return ClassUtils.isPresent(className, mod.classLoader())
                && !libraries.isLibrary(ClassUtils.resolveClassName(className, mod.classLoader()));
    }

    CacheEntries cacheEntries() {
        return ((Beans) getBeanFactory()).cacheEntries;
    }

    /** Runs an action once the beans have been destroyed, also if the context fails to start. */
    void afterClose(Runnable action) {
        afterClose.add(action);
    }

    @Override
    public void close() {
        super.close();
        cacheEntries().evictAll(mod.logger());
        afterClose.forEach(Runnable::run);
        afterClose.clear();
    }

    DefaultListableBeanFactory hostBeans() {
        return (DefaultListableBeanFactory) host.getBeanFactory();
    }

    /** The class that declares a bean: its configuration class, or else its own. It is empty if that is not known. */
    String declarerOf(String beanName) {
        if (!containsBeanDefinition(beanName)) {
            return "";
        }
        BeanDefinition definition = getBeanDefinition(beanName);
        String owner = definition instanceof RootBeanDefinition proxy && proxy.getDecoratedDefinition() != null
                ? proxy.getDecoratedDefinition().getBeanName()
                : definition.getFactoryBeanName();
        return owner != null ? declarerOf(owner) : Objects.requireNonNullElse(definition.getBeanClassName(), "");
    }

    /** Whether a bean would also exist if the mod's classes were in the application. The starter's own beans would not. */
    boolean isTheModsOwn(String beanName) {
        return !ClassUtils.getPackageName(declarerOf(beanName))
                .equals(getClass().getPackageName());
    }

    /** Whether the mod's code declares a bean, and not the starter or a framework. */
    boolean isDeclaredByTheMod(String beanName) {
        return isTheModsOwn(beanName)
                && libraries
                        .find(declarerOf(beanName))
                        .filter(type -> !hasOwnCopyOf(type.getName()))
                        .isEmpty();
    }

    /** Injects a service of another mod where no bean answers, and a cache manager that notes what the mod stores. */
    @SuppressWarnings("serial")
    private static final class Beans extends DefaultListableBeanFactory {
        /** The application's beans of these types would run the application's migrations and callbacks with the mod's history. */
        private static final Pattern MIGRATION_PART =
                Pattern.compile("org\\.flywaydb\\..*|org\\.springframework\\.boot\\.(.*\\.)?(flyway|liquibase)\\..*");

        @Nullable
        BeanFactory temporaryParent;

        private final Services services;
        private final CacheEntries cacheEntries;

        Beans(ModContext mod) {
            this.services = mod.services();
            this.cacheEntries = new CacheEntries(mod);
        }

        @Override
        public @Nullable BeanFactory getParentBeanFactory() {
            return temporaryParent != null ? temporaryParent : super.getParentBeanFactory();
        }

        @Override
        protected <T> T doGetBean(
                String name, @Nullable Class<T> type, @Nullable Object @Nullable [] arguments, boolean typeCheckOnly) {
            T bean = super.doGetBean(name, type, arguments, typeCheckOnly);
            return bean instanceof CacheManager && !containsLocalBean(name) ? noting(bean) : bean;
        }

        /** A look-up by type goes straight to the application's factory. */
        @Override
        public <T> T getBean(Class<T> type, @Nullable Object @Nullable ... arguments) {
            T bean = super.getBean(type, arguments);
            return bean instanceof CacheManager && getBeanNamesForType(type).length == 0 ? noting(bean) : bean;
        }

        @SuppressWarnings("unchecked")
        private <T> T noting(T manager) {
            return (T) cacheEntries.noting((CacheManager) manager);
        }

        /** The application's configurer would run the mod's {@code @Async} methods where no reload waits for them. */
        @Override
        protected Map<String, Object> findAutowireCandidates(
                @Nullable String requester, Class<?> type, DependencyDescriptor point) {
            Map<String, Object> candidates = super.findAutowireCandidates(requester, type, point);
            if (type == AsyncConfigurer.class
                    || (point.getMember().getDeclaringClass().getName().startsWith("org.springframework.boot.")
                            && MIGRATION_PART.matcher(type.getName()).matches())) {
                candidates.keySet().removeIf(name -> !containsLocalBean(name));
            }
            return candidates;
        }

        @Override
        public @Nullable Object resolveDependency(
                DependencyDescriptor point,
                @Nullable String requester,
                @Nullable Set<String> injected,
                @Nullable TypeConverter converter) {
            if (point.getDependencyType() == ModServices.class) {
                return ModServices.at(point, services);
            }
            try {
                Object bean = super.resolveDependency(point, requester, injected, converter);
                return bean != null
                        ? bean
                        : services.find(point.getDependencyType()).orElse(null);
            } catch (NoUniqueBeanDefinitionException e) {
                throw e;
            } catch (NoSuchBeanDefinitionException e) {
                return services.find(point.getDependencyType()).orElseThrow(() -> e);
            }
        }
    }
}
