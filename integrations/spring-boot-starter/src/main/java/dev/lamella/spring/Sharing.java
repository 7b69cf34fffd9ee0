package dev.lamella.spring;

import dev.lamella.core.LamellaBuilder;
import java.util.List;

/** Decides which of the application's classes every mod takes from the application. */
final class Sharing {
    /** The libraries that have these packages are shared as whole jars, since they load parts of themselves through the mod's class loader. */
    static final List<String> FRAMEWORKS = List.of(
            "org.springframework",
            "tools.jackson",
            "com.fasterxml.jackson",
            "jakarta",
            "org.apache.commons.logging",
            "org.hibernate.validator",
            "io.micrometer");

    private Sharing() {}

    static LamellaBuilder applyTo(LamellaBuilder builder, HostLibraries libraries, LamellaProperties properties) {
        ClassLoader host = libraries.host();
        String[] frameworks = FRAMEWORKS.stream()
                .filter(name -> libraries.getResource(name.replace('.', '/') + "/") != null)
                .map(name -> name + ".**")
                .toArray(String[]::new);
        return builder.shareJars("frameworks", libraries.searchingLibraries(), frameworks)
                .shareJars("libraries", host, properties.shareJars().toArray(String[]::new))
                .sharePackages("dev.lamella.spring", host, ModServices.class.getPackageName())
                .sharePackages("application", host, properties.share().toArray(String[]::new));
    }
}
