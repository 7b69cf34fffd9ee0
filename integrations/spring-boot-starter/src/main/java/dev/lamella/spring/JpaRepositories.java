package dev.lamella.spring;

import jakarta.persistence.EntityManagerFactory;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.data.auditing.AuditingHandler;
import org.springframework.data.jpa.domain.support.AuditingEntityListener;
import org.springframework.data.jpa.mapping.JpaMetamodelMappingContext;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactoryBean;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.repository.Repository;
import org.springframework.data.repository.core.support.AbstractRepositoryMetadata;
import org.springframework.data.repository.support.DomainClassConverter;
import org.springframework.format.support.FormattingConversionService;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Completes Spring Data JPA in a mod, where a repository may be for the application's entities, and auditing is the application's. */
final class JpaRepositories implements BeanPostProcessor {
    private static final String CACHE_CLEANUP = "org.springframework.data.jpa.util.JpaMetamodelCacheCleanup";

    private final ModApplicationContext context;
    private final @Nullable EntityManagerFactory application;

    private JpaRepositories(ModApplicationContext context, @Nullable EntityManagerFactory application) {
        this.context = context;
        this.application = application;
    }

    static String[] packagesOf(ModApplicationContext context) {
        ClassLoader loader = context.mod.classLoader();
        return context.jar.interfaces().stream()
                .filter(name -> ClassUtils.isPresent(name, loader)
                        && Repository.class.isAssignableFrom(ClassUtils.resolveClassName(name, loader)))
                .map(ClassUtils::getPackageName)
                .distinct()
                .toArray(String[]::new);
    }

    static void complete(ModApplicationContext context, @Nullable EntityManagerFactory application) {
        context.getBeanFactory().addBeanPostProcessor(new JpaRepositories(context, application));
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof JpaRepositoryFactoryBean<?, ?, ?> repository && application != null) {
            Class<?> entity = AbstractRepositoryMetadata.getMetadata(repository.getObjectType())
                    .getDomainType();
            if (application.getMetamodel().getEntities().stream().anyMatch(type -> type.getJavaType() == entity)) {
                repository.setEntityManager(SharedEntityManagerCreator.createSharedEntityManager(application));
            }
        } else if (bean instanceof AbstractEntityManagerFactoryBean && context.containsLocalBean(CACHE_CLEANUP)) {
            // Spring Data makes this bean late, so a start that fails would leave the mod's entities in its static
            // cache.
            context.getBean(CACHE_CLEANUP);
        } else if (bean instanceof AuditingEntityListener listener
                && context.hostBeans().containsBean("jpaAuditingHandler")) {
            listener.setAuditingHandler(SingletonSupplier.of(this::auditingHandler)::obtain);
        }
        return bean;
    }

    /** The application's handler knows only the application's entities, and would leave the mod's dates and authors empty. */
    private AuditingHandler auditingHandler() {
        var entities = new JpaMetamodelMappingContext(
                Set.of(context.getBean(EntityManagerFactory.class).getMetamodel()));
        context.mod.types().annotatedWith(jakarta.persistence.Entity.class).forEach(entities::getPersistentEntity);
        AuditingHandler copy =
                SpringInternals.copyOf(context.hostBeans().getBean("jpaAuditingHandler", AuditingHandler.class));
        SpringInternals.setField(
                copy,
                "factory",
                SpringInternals.field(new AuditingHandler(PersistentEntities.of(entities)), "factory"));
        return copy;
    }

    /** Lets a controller take an entity of the mod's by its id, as in {@code @PathVariable Vet vet}. */
    static void addConverter(ModApplicationContext context, FormattingConversionService conversions) {
        new DomainClassConverter<>(conversions).setApplicationContext(context);
    }
}
