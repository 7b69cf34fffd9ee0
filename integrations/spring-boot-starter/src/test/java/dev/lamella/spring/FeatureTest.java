package dev.lamella.spring;

import dev.lamella.spring.clinic.ClinicApplication;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A feature with entities, migrations and pages. To run it on another database, add its driver and give
 * {@code -Dspring.datasource.url} a URL with {@code ${run}} in it, which stands for the empty databases {@code mod} and {@code application}.
 */
class FeatureTest extends SameAnswers {
    static final List<String> CLINIC = List.of(
            "spring.autoconfigure.exclude=",
            "spring.flyway.enabled=true",
            "spring.messages.fallback-to-system-locale=false",
            "management.endpoints.web.exposure.include=*",
            "management.endpoint.health.show-details=always");

    @Override
    Class<?> host() {
        return ClinicApplication.class;
    }

    @Override
    String table() {
        return "feature.txt";
    }

    @Override
    List<String> properties() {
        return Stream.concat(CLINIC.stream(), Stream.of("spring.messages.basename=messages/texts,messages/vets"))
                .toList();
    }

    @Override
    TestJar feature() throws IOException {
        TestJar feature = super.feature();
        Path files = tables().resolve("feature");
        try (Stream<Path> tree = Files.walk(files)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                feature =
                        feature.resource(files.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return feature;
    }
}
