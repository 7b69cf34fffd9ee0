package dev.lamella.spring;

import dev.lamella.api.ModRefusal;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.hibernate.engine.spi.SessionImplementor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.orm.jpa.JpaDialect;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.DefaultPersistenceUnitManager;
import org.springframework.orm.jpa.persistenceunit.PersistenceUnitPostProcessor;
import org.springframework.util.ObjectUtils;

/** Changes the persistence unit that Boot sets up for a mod, so that it can share the application's database and transactions. */
record ModPersistenceUnit(ModApplicationContext context, SharedTransactions transactions) implements BeanPostProcessor {
    private static final String NAME = "entityManagerFactory";
    private static final String SCHEMA_ACTION = "hibernate.hbm2ddl.auto";
    private static final String STANDARD_SCHEMA_ACTION = "jakarta.persistence.schema-generation.database.action";

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (name.equals(NAME) && bean instanceof LocalContainerEntityManagerFactoryBean unit) {
            unit.setDataSource(ModConnection.source(transactions));
            JpaDialect standard =
                    Objects.requireNonNull(unit.getJpaVendorAdapter()).getJpaDialect();
            unit.setJpaDialect(new JoiningDialect(context.mod, transactions, Objects.requireNonNull(standard)));
            // The application's mapping files describe the application's entities.
            unit.setMappingResources(context.ownSetting("spring.jpa.mapping-resources", String[].class)
                    .orElse(new String[0]));
            ignoreContextLoader(unit);
            Map<String, Object> settings = unit.getJpaPropertyMap();
            keepTables(settings);
            settings.put("hibernate.connection.handling_mode", "DELAYED_ACQUISITION_AND_RELEASE_AFTER_TRANSACTION");
            settings.put("hibernate.connection.provider_disables_autocommit", "false");
            // A unit that stops closes its cache manager, which the application and the mod's next version would share.
            settings.put("hibernate.cache.use_second_level_cache", "false");
            settings.put("hibernate.cache.use_query_cache", "false");
            settings.remove("hibernate.cache.region.factory_class");
        }
        return bean;
    }

    /** A unit remembers what it has found through the context class loader, which during a call is that of any mod. */
    static void ignoreContextLoader(LocalContainerEntityManagerFactoryBean unit) {
        // Hibernate reads this setting only from the unit's own properties.
        var units = (DefaultPersistenceUnitManager) SpringInternals.field(unit, "internalPersistenceUnitManager");
        PersistenceUnitPostProcessor ignoring =
                info -> info.addProperty("hibernate.classLoader.tccl_lookup_precedence", "never");
        units.setPersistenceUnitPostProcessors(ObjectUtils.addObjectToArray(
                Objects.requireNonNullElse(
                        units.getPersistenceUnitPostProcessors(), new PersistenceUnitPostProcessor[0]),
                ignoring));
    }

    /** A unit starts and stops at each update, so it never drops a table. Where the application would create its tables, the mod updates its own. */
    private static void keepTables(Map<String, Object> settings) {
        Object standard = settings.remove(STANDARD_SCHEMA_ACTION);
        String action = String.valueOf(standard != null ? standard : settings.get(SCHEMA_ACTION))
                .strip()
                .toLowerCase(Locale.ROOT);
        boolean makesTables = action.contains("create") || action.equals("update");
        settings.put(SCHEMA_ACTION, makesTables ? "update" : action.equals("validate") ? action : "none");
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (name.equals(NAME) && bean instanceof LocalContainerEntityManagerFactoryBean unit) {
            EntityManagerFactory factory = unit.getNativeEntityManagerFactory();
            try (EntityManager probe = factory.createEntityManager()) {
                if (ModConnection.behind(JoiningDialect.connectionOf(probe.unwrap(SessionImplementor.class)))
                        .isEmpty()) {
                    throw new ModRefusal(
                            "its entities cannot share the application's transactions, because Hibernate is set up with"
                                    + " its own connection provider. Keep the entities in the application.");
                }
            }
            transactions.follow(factory);
        }
        return bean;
    }
}
