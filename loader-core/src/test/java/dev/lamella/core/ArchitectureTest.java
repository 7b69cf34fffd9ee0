package dev.lamella.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String CORE = "dev.lamella.core";
    /** A package may use only those before it, and none may use the exported one. */
    private static final List<String> ORDER = List.of(
            "text",
            "json",
            "home",
            "jar",
            "scope",
            "discovery",
            "manifest",
            "plan",
            "layer",
            "manager",
            "link",
            "command",
            "event",
            "service",
            "schedule",
            "config",
            "lang",
            "types",
            "leak",
            "lifecycle",
            "install",
            "watch",
            "console");

    private final JavaClasses classes = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(CORE);

    @Test
    void packagesDependOneWay() {
        List<String> packages = Stream.concat(ORDER.stream().map(name -> CORE + "." + name), Stream.of(CORE))
                .toList();
        assertThat(classes).extracting(type -> type.getPackageName()).isSubsetOf(packages);
        for (int i = 0; i < ORDER.size(); i++) {
            String[] later = packages.subList(i + 1, packages.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(classes);
        }
    }

    @Test
    void thePlannerDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage(CORE + ".plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io", "java.nio..", "org.slf4j", CORE + ".home", CORE + ".jar")
                .check(classes);
    }

    @Test
    void noStaticFieldCanChange() {
        fields().that().areStatic().should().beFinal().check(classes);
    }
}
