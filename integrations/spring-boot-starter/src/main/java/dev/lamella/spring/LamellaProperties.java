package dev.lamella.spring;

import java.io.File;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The application's properties under {@code lamella}.
 *
 * @param home the folder that has {@code mods/} in it
 * @param share the packages of the application that mods may use
 * @param shareJars the packages whose whole jars mods may use
 * @param watch whether mods follow their files
 * @param dev the projects whose mods run from their compiled classes, and are replaced after each build
 */
@ConfigurationProperties(prefix = "lamella", ignoreUnknownFields = false)
public record LamellaProperties(
        File home,
        @DefaultValue List<String> share,
        @DefaultValue List<String> shareJars,
        boolean watch,
        @DefaultValue List<File> dev) {}
