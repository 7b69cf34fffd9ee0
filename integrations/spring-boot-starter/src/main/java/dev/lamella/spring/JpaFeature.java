package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import jakarta.persistence.Converter;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.MappedSuperclass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.util.ClassUtils;

/** Gives a mod that has entities its own persistence unit on the application's data source, and its Spring Data repositories. */
final class JpaFeature implements ContextFeature, SmartInitializingSingleton {
    private static final String REPOSITORY = "org.springframework.data.repository.Repository";

    private final ConfigurableApplicationContext host;
    private volatile @Nullable SharedTransactions transactions;

    JpaFeature(ConfigurableApplicationContext host) {
        this.host = host;
    }

    /** A transaction manager's listeners must not change while it is in use, so this does not wait for a mod that has entities. */
    @Override
    public void afterSingletonsInstantiated() {
        DataSource source = host.getBeanProvider(DataSource.class).getIfUnique();
        if (source != null && host.getBeanNamesForType(JtaTransactionManager.class).length == 0) {
            EntityManagerFactory unit = applicationUnit();
            var listener = new SharedTransactions(
                    source,
                    unit instanceof EntityManagerFactoryInfo info
                                    && info.getDataSource() == source
                                    && info.getNativeEntityManagerFactory() instanceof SessionFactory
                            ? unit
                            : null);
            host.getBeansOfType(ConfigurableTransactionManager.class)
                    .values()
                    .forEach(manager -> manager.addListener(listener));
            transactions = listener;
        }
    }

    private @Nullable EntityManagerFactory applicationUnit() {
        return host.getBeanProvider(EntityManagerFactory.class).getIfUnique();
    }

    @Override
    public void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {
        if (context.declares(EntityManagerFactory.class)) {
            if (!context.declares(TransactionManager.class)) {
                throw new ModRefusal(
                        "it declares an EntityManagerFactory, whose changes the application's transactions would not save."
                                + " Remove that bean, and Lamella makes one for the mod's entities.");
            }
            return;
        }
        boolean hasEntities = !context.mod.types().annotatedWith(Entity.class).isEmpty();
        if (hasEntities) {
            addUnit(context, configurations);
        }
        if (hasEntities || applicationUnit() != null) {
            addRepositories(context, configurations);
        }
    }

    private void addUnit(ModApplicationContext context, AutoConfigurations configurations) {
        if (context.declares(DataSource.class) || context.declares(TransactionManager.class)) {
            throw new ModRefusal(
                    "it has entities, and its own DataSource or transaction manager. Remove those beans to use the"
                            + " application's, or declare all of a DataSource, an EntityManagerFactory and a transaction manager.");
        }
        if (context.jar.names().contains("schema.sql") || context.jar.names().contains("data.sql")) {
            throw new ModRefusal("its schema.sql and data.sql would not run, since they would run again at each update."
                    + " Make them a Flyway migration, such as db/migration/V1__tables.sql.");
        }
        configurations.share(DataSource.class, "entities");
        configurations.share(TransactionManager.class, "entities");
        SharedTransactions shared = transactions;
        if (shared == null) {
            throw new ModRefusal("its entities cannot take part in JTA transactions. Keep them in the application.");
        }
        configurations.add(AutoConfigurations.find(
                        context,
                        "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
                        "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration")
                .orElseThrow(() -> new ModRefusal(UnsupportedParts.NEEDS_JPA)));
        context.registerBean(
                "persistenceManagedTypes",
                PersistenceManagedTypes.class,
                () -> managedTypes(context),
                definition -> definition.setPrimary(true));
        context.getBeanFactory().addBeanPostProcessor(new ModPersistenceUnit(context, shared));
    }

    /** The mod's own classes, and the application's converters, since one that applies by itself decides how a value is stored. */
    private PersistenceManagedTypes managedTypes(ModApplicationContext context) {
        List<String> classes = new ArrayList<>();
        Stream.of(Entity.class, Embeddable.class, MappedSuperclass.class, Converter.class)
                .flatMap(annotation -> context.mod.types().annotatedWith(annotation).stream())
                .forEach(type -> classes.add(type.getName()));
        host.getBeanProvider(PersistenceManagedTypes.class)
                .ifUnique(types -> types.getManagedClassNames().stream()
                        .filter(name -> ClassUtils.resolveClassName(name, host.getClassLoader())
                                .isAnnotationPresent(Converter.class))
                        .forEach(classes::add));
        List<String> packages = context.jar.names().stream()
                .filter(file -> file.endsWith("/package-info.class"))
                .map(file -> file.substring(0, file.lastIndexOf('/')).replace('/', '.'))
                .toList();
        return PersistenceManagedTypes.of(classes, packages);
    }

    private void addRepositories(ModApplicationContext context, AutoConfigurations configurations) {
        Optional<Class<?>> configuration = AutoConfigurations.find(
                context,
                "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration",
                "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration");
        if (configuration.isEmpty() || context.libraries.find(REPOSITORY).isEmpty()) {
            return;
        }
        String[] packages = JpaRepositories.packagesOf(context);
        if (packages.length > 0) {
            configurations.share(DataSource.class, "repositories");
            AutoConfigurationPackages.register(context, packages);
            configurations.add(configuration.get());
        }
        JpaRepositories.complete(context, applicationUnit());
    }
}
