package dev.lamella.spring;

import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Names an unsupported version of Spring Boot at the application's start, before a missing class or method can give a stranger error. */
final class SupportedBoot implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final Logger LOG = LoggerFactory.getLogger("lamella");

    @Override
    public void initialize(ConfigurableApplicationContext application) {
        if (application.getEnvironment().containsProperty("lamella.home")) {
            check(SpringBootVersion.getVersion()).ifPresent(LOG::warn);
        }
    }

    /**
     * Gives a warning for a version that is newer than the starter.
     *
     * @throws IllegalStateException for one that is too old
     */
    static Optional<String> check(String version) {
        if (version.matches("([12]|3\\.[0-4])\\..*")) {
            throw new IllegalStateException("Lamella's starter does not support Spring Boot " + version
                    + ". Use Boot 3.5 or Boot 4, or remove the property lamella.home to start without mods.");
        }
        return version.matches("(3\\.5|4\\.[0-2])\\..*")
                ? Optional.empty()
                : Optional.of("Lamella's starter has not been tested with Spring Boot " + version
                        + ". A mod may fail to enable. The supported versions are 3.5 to 4.2.");
    }
}
