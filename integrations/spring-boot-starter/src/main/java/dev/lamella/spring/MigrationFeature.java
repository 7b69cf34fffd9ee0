package dev.lamella.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.ModRefusal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.ClassUtils;
import org.springframework.util.DigestUtils;

/**
 * Runs a mod's Flyway or Liquibase migrations before its other beans are made, with a history table of the mod's own.
 *
 * <p>The application's settings for these tools apply, except for those that describe the application's own history.
 */
final class MigrationFeature implements ContextFeature {
    private static final String FLYWAY = "spring.flyway.";
    private static final String LIQUIBASE = "spring.liquibase.";
    /** With the prefixes and suffixes that the tools add, a name then stays within PostgreSQL's limit of 63 characters. */
    private static final int LONGEST_SUFFIX = 24;

    @Override
    public void autoConfigure(ModApplicationContext context, AutoConfigurations configurations) {
        addFlyway(context, configurations);
        addLiquibase(context, configurations);
    }

    private static void addFlyway(ModApplicationContext context, AutoConfigurations configurations) {
        List<String> locations = context.setting(FLYWAY + "locations", String[].class)
                .map(List::of)
                .orElse(List.of("db/migration"));
        var files = new AntPathMatcher();
        Optional<String> migration = context.jar.names().stream()
                .filter(file -> locations.stream()
                        .anyMatch(location -> files.match(pathOf(location).replace("{vendor}", "*") + "/**", file)))
                .findFirst();
        Optional<Class<?>> configuration = AutoConfigurations.find(
                context,
                "org.springframework.boot.flyway.autoconfigure.FlywayAutoConfiguration",
                "org.springframework.boot.autoconfigure.flyway.FlywayAutoConfiguration");
        if (migration.isPresent()
                && runs(context, FLYWAY, migration.get(), "org.flywaydb.core.Flyway", configuration, "flyway")) {
            share(context, configurations);
            configurations.add(configuration.orElseThrow());
            // The schema has the application's tables, so Flyway needs a baseline. Version 0 lets every migration run.
            context.useOwnSettings(Map.of(
                    FLYWAY + "locations", String.join(",", locations),
                    FLYWAY + "table", "flyway_history_" + tableSuffix(context.mod.name()),
                    FLYWAY + "baseline-on-migrate", "true",
                    FLYWAY + "baseline-version", "0",
                    FLYWAY + "target", "latest"));
            ModFlyway.complete(context);
            context.makeFirst("flywayInitializer");
        }
    }

    private static void addLiquibase(ModApplicationContext context, AutoConfigurations configurations) {
        String changeLog = context.setting(LIQUIBASE + "change-log", String.class)
                .orElse("classpath:/db/changelog/db.changelog-master.yaml");
        Optional<Class<?>> configuration = AutoConfigurations.find(
                context,
                "org.springframework.boot.liquibase.autoconfigure.LiquibaseAutoConfiguration",
                "org.springframework.boot.autoconfigure.liquibase.LiquibaseAutoConfiguration");
        if (context.jar.names().contains(pathOf(changeLog))
                && runs(context, LIQUIBASE, pathOf(changeLog), "liquibase.Liquibase", configuration, "liquibase")) {
            share(context, configurations);
            configurations.add(configuration.orElseThrow());
            String suffix = tableSuffix(context.mod.name());
            context.useOwnSettings(Map.of(
                    LIQUIBASE + "change-log", changeLog,
                    LIQUIBASE + "database-change-log-table", "changelog_" + suffix,
                    LIQUIBASE + "database-change-log-lock-table", "changelog_lock_" + suffix));
            // This would drop the application's tables too, at each update of the mod.
            context.forceSettings(Map.of(LIQUIBASE + "drop-first", "false"));
            context.makeFirst("liquibase");
        }
    }

    /** A mod that has its own data source migrates that one. */
    private static void share(ModApplicationContext context, AutoConfigurations configurations) {
        if (!context.declares(DataSource.class)) {
            configurations.share(DataSource.class, "migrations");
        }
    }

    /** Whether Lamella is to run a tool for the mod. A mod that has its own copy of the tool runs that itself. */
    private static boolean runs(
            ModApplicationContext context,
            String prefix,
            String file,
            String tool,
            Optional<Class<?>> configuration,
            String starter) {
        if (!context.getEnvironment().getProperty(prefix + "enabled", Boolean.class, true)
                || context.hasOwnCopyOf(tool)) {
            return false;
        }
        if (configuration.isEmpty() || context.libraries.find(tool).isEmpty()) {
            throw new ModRefusal("its migration " + file + " would not run, because the application lacks "
                    + ClassUtils.getShortName(tool) + ". Add spring-boot-starter-" + starter
                    + " to the application, or on Boot 3 add " + starter + "-core.");
        }
        return true;
    }

    /** The path in a jar that a location such as {@code classpath:/db/migration/} stands for. */
    static String pathOf(String location) {
        return location.strip().replaceAll("^classpath\\*?:/?|^/|/$", "");
    }

    /** The mod's name if SQL takes that as it is, and otherwise its plain characters with a digest that keeps similar names apart. */
    static String tableSuffix(String mod) {
        String name = mod.toLowerCase(Locale.ROOT);
        if (name.matches("[a-z0-9-]{1," + LONGEST_SUFFIX + "}")) {
            return name.replace('-', '_');
        }
        String plain = name.replaceAll("[^a-z0-9]", "_");
        String digest = DigestUtils.md5DigestAsHex(name.getBytes(UTF_8)).substring(0, 8);
        return plain.substring(0, Math.min(plain.length(), LONGEST_SUFFIX - digest.length() - 1)) + "_" + digest;
    }
}
