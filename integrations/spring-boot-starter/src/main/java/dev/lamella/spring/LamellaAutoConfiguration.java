package dev.lamella.spring;

import dev.lamella.api.Extender;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ApplicationAvailabilityBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.core.env.Environment;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;

/** Gives an application that sets {@code lamella.home} a {@link Lamella} bean, which starts and stops with it. */
@AutoConfiguration(
        before = ApplicationAvailabilityAutoConfiguration.class,
        afterName = "org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration")
@ConditionalOnProperty("lamella.home")
@EnableConfigurationProperties(LamellaProperties.class)
public final class LamellaAutoConfiguration {
    /** Shared as whole jars where the application has them, since they load parts of themselves through the mod's class loader. */
    static final List<String> FRAMEWORKS = List.of(
            "org.springframework",
            "tools.jackson",
            "com.fasterxml.jackson",
            "jakarta",
            "org.apache.commons.logging",
            "org.hibernate.validator",
            "io.micrometer");

    @Bean
    HostLibraries lamellaLibraries(ConfigurableApplicationContext host) {
        var libraries = new HostLibraries(host);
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
        ClassLoader loader = libraries.host();
        Stream<String> frameworks = FRAMEWORKS.stream()
                .filter(name -> loader.getResource(name.replace('.', '/') + "/") != null)
                .map(name -> name + ".**");
        LamellaBuilder builder = Lamella.at(properties.home().toPath())
                .shareJars(
                        "frameworks",
                        loader,
                        Stream.concat(frameworks, properties.shareJars().stream())
                                .toArray(String[]::new))
                .sharePackages("dev.lamella.spring", loader, ModServices.class.getPackageName())
                .sharePackages("application", loader, properties.share().toArray(String[]::new))
                .extend((Extender.Overlapping) SpringManager::warnOfMissingType)
                .beforeStart(cleaner::follow)
                .manager(new SpringManager(
                        host, libraries, features.orderedStream().toList()));
        if (properties.watch()) {
            builder.watch();
        }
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
        ContextFeature modWebFeature(WebApplicationContext host, ModHandlerMapping mapping) {
            return new WebFeature(host, mapping);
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

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class ActuatorHealth {
        @Bean
        ContextFeature modHealthFeature() {
            return new HealthFeature();
        }

        @Bean
        @ConditionalOnEnabledHealthIndicator("lamella")
        LamellaHealthIndicator lamellaHealthIndicator(Lamella lamella) {
            return new LamellaHealthIndicator(lamella.mods());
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
