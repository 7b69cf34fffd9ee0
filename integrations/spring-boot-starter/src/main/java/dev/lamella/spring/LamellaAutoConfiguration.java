package dev.lamella.spring;

import dev.lamella.api.Extender;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ApplicationAvailabilityBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;

/** Gives an application that sets {@code lamella.home} a {@link Lamella} bean, which starts and stops with it. */
@AutoConfiguration(
        before = ApplicationAvailabilityAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration",
            "org.springframework.boot.autoconfigure.web.servlet.WebMvcAutoConfiguration"
        })
@ConditionalOnProperty("lamella.home")
@EnableConfigurationProperties(LamellaProperties.class)
public final class LamellaAutoConfiguration {
    @Bean
    HostLibraries lamellaLibraries(ConfigurableApplicationContext host) {
        var libraries = new HostLibraries(
                Objects.requireNonNull(host.getBeanFactory().getBeanClassLoader()),
                AutoConfigurationPackages.has(host) ? AutoConfigurationPackages.get(host) : List.of());
        // A context otherwise reads its resources through the calling thread's class loader, which may be a mod's.
        host.setClassLoader(libraries.host());
        return libraries;
    }

    @Bean
    ContextFeature modAdviceFeature(ObjectProvider<ContextFeature> features, HostLibraries libraries) {
        return new AdviceFeature(features, libraries);
    }

    @Bean
    ContextFeature modCacheFeature() {
        return new CacheFeature();
    }

    /** Migrations and messages come first, since the persistence unit and the template engine depend on them. */
    @Bean
    @Order(0)
    ContextFeature modMigrationFeature() {
        return new MigrationFeature();
    }

    @Bean
    @Order(0)
    ContextFeature modMessageFeature() {
        return new MessageFeature();
    }

    @Bean
    RunningContexts lamellaRunningContexts(ObjectProvider<Lamella> lamella) {
        return new RunningContexts(
                SingletonSupplier.of(() -> lamella.getObject().mods()));
    }

    /** Actuator's endpoint {@code scheduledtasks} asks each bean of this type. */
    @Bean
    ScheduledTaskHolder modScheduledTasks(RunningContexts running) {
        return () -> new LinkedHashSet<>(
                running.collect(context -> context.getBeansOfType(ScheduledTaskHolder.class).values().stream()
                        .flatMap(holder -> holder.getScheduledTasks().stream())
                        .toList()));
    }

    @Bean
    CacheCleaner lamellaCacheCleaner(ConfigurableApplicationContext host, HostLibraries libraries) {
        return new CacheCleaner(host, libraries);
    }

    @Bean
    Lamella lamella(
            LamellaProperties properties,
            ConfigurableApplicationContext host,
            HostLibraries libraries,
            CacheCleaner cleaner,
            ObjectProvider<ContextFeature> features,
            ObjectProvider<LamellaCustomizer> customizers) {
        LamellaBuilder builder = Sharing.applyTo(Lamella.at(properties.home().toPath()), libraries, properties)
                .extend((Extender.Overlapping) SpringManager::warnOfMissingType)
                .beforeStart(cleaner::follow)
                .manager(new SpringManager(
                        host, libraries, features.orderedStream().toList()));
        if (properties.watch()) {
            builder.watch();
        }
        properties.dev().forEach(project -> builder.develop(project.toPath()));
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        return builder.open();
    }

    @Bean
    RuntimeLifecycle lamellaLifecycle(Lamella lamella, ConfigurableApplicationContext host) {
        return new RuntimeLifecycle(lamella, host);
    }

    @Bean
    @ConditionalOnMissingBean(ApplicationAvailability.class)
    ApplicationAvailabilityBean applicationAvailability(ObjectProvider<Lamella> lamella) {
        return new ModAvailability(
                SingletonSupplier.of(() -> lamella.getObject().mods()));
    }

    @Bean
    @Scope(BeanDefinition.SCOPE_PROTOTYPE)
    <T> ModServices<T> modServices(DependencyDescriptor point, Lamella lamella) {
        return ModServices.at(point, lamella.services());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(DispatcherServlet.class)
    @ConditionalOnBean(name = "requestMappingHandlerMapping")
    static class Web {
        @Bean
        ModHandlerMapping modHandlerMapping(ObjectProvider<Lamella> lamella) {
            return new ModHandlerMapping(
                    SingletonSupplier.of(() -> lamella.getObject().mods()));
        }

        @Bean
        SessionCarrier modSessionCarrier() {
            return new SessionCarrier();
        }

        @Bean
        ContextFeature modWebFeature(WebApplicationContext host, ModHandlerMapping mapping, SessionCarrier sessions) {
            return new WebFeature(host, mapping, sessions);
        }

        @Bean
        @ConditionalOnClass(name = SpringdocRoutes.ROUTES)
        static SpringdocRoutes modSpringdocRoutes(ObjectProvider<RunningContexts> running) {
            return new SpringdocRoutes(SingletonSupplier.of(running::getObject));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {"org.hibernate.Session", "org.springframework.orm.jpa.JpaDialect"})
    static class Jpa {
        @Bean
        static BeanPostProcessor lamellaHibernateClassLoading() {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessBeforeInitialization(Object bean, String name) {
                    if (bean instanceof LocalContainerEntityManagerFactoryBean unit) {
                        ModPersistenceUnit.ignoreContextLoader(unit);
                    }
                    return bean;
                }
            };
        }

        @Bean
        JpaFeature modJpaFeature(ConfigurableApplicationContext host) {
            return new JpaFeature(host);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.thymeleaf.spring6.SpringTemplateEngine")
    static class Templates {
        @Bean
        ContextFeature modThymeleafFeature() {
            return new ThymeleafFeature();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(EnableMethodSecurity.class)
    static class Security {
        @Bean
        ContextFeature modSecurityFeature(ConfigurableApplicationContext host) {
            return new SecurityFeature(host);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(PlatformTransactionManager.class)
    static class Transactions {
        @Bean
        ContextFeature modTransactionFeature() {
            return new TransactionFeature();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class Metrics {
        @Bean
        ContextFeature modMeterFeature(ObjectProvider<MeterRegistry> registries) {
            return new MeterFeature(() -> registries.stream().toList());
        }

        @Bean
        LamellaCustomizer lamellaMetrics(ObjectProvider<MeterRegistry> registries) {
            return builder -> builder.beforeStart(lamella ->
                    registries.ifUnique(registry -> ModMetrics.publish(lamella.mods(), lamella.events(), registry)));
        }
    }

    static final class HasHealth extends AnyNestedCondition {
        HasHealth() {
            super(ConfigurationPhase.PARSE_CONFIGURATION);
        }

        @ConditionalOnClass(name = HealthApi.BOOT_4)
        interface Boot4 {}

        @ConditionalOnClass(name = HealthApi.BOOT_3)
        interface Boot3 {}
    }

    @Configuration(proxyBeanMethods = false)
    @Conditional(HasHealth.class)
    static class ActuatorHealth {
        @Bean
        ContextFeature modHealthFeature(HostLibraries libraries, RunningContexts running) {
            return new HealthFeature(new HealthApi(libraries.host()), running);
        }

        /** The type of the indicator depends on the version of Boot, so no bean method can declare it. */
        @Bean
        static BeanDefinitionRegistryPostProcessor lamellaHealthRegistrar(ConfigurableApplicationContext host) {
            return registry -> {
                Environment settings = host.getEnvironment();
                boolean byDefault = settings.getProperty("management.health.defaults.enabled", Boolean.class, true);
                if (settings.getProperty("management.health.lamella.enabled", Boolean.class, byDefault)) {
                    var api = new HealthApi(Objects.requireNonNull(host.getClassLoader()));
                    var indicator = new RootBeanDefinition(api.indicator);
                    indicator.setInstanceSupplier(new LamellaHealthIndicator(
                            api, () -> host.getBean(Lamella.class).mods())::indicator);
                    registry.registerBeanDefinition("lamellaHealthIndicator", indicator);
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    static class ActuatorEndpoint {
        @Bean
        @ConditionalOnAvailableEndpoint
        LamellaEndpoint lamellaEndpoint(Lamella lamella, Environment environment) {
            return new LamellaEndpoint(lamella, environment);
        }
    }
}
