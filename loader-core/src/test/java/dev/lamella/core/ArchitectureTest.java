package dev.lamella.core;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasOwner;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lamella.api.ModEntry;
import dev.lamella.api.Outcome;
import dev.lamella.api.Reply;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.state.HealthChecks;
import dev.lamella.core.lifecycle.state.ModInitializer;
import dev.lamella.core.lifecycle.state.ModTransitions;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class ArchitectureTest {
    private static final String CORE = "dev.lamella.core";
    /** A package may use only those before it, and none may use the exported one. */
    private static final List<String> ORDER = List.of("""
            support.text support.json support.thread support.home
            loading.content loading.manifest loading.discovery loading.plan loading.layer loading.manager loading.link
            loading.linkcheck
            facility.scope facility.event facility.service facility.types
            facility.config facility.command facility.lang facility.keep facility.schedule facility.jvm
            lifecycle.callback lifecycle.heap lifecycle.unload lifecycle.state lifecycle.usage lifecycle.operation lifecycle.adapter
            operator.install operator.deploy operator.project operator.watch operator.console""".split("\\s+", -1));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(CORE)
            .that(not(simpleName("package-info")));

    /** The parts of a runtime: what the wiring makes and hands out. */
    private static final Set<JavaClass> PARTS = CLASSES.stream()
            .filter(type -> type.getName().startsWith(CORE + ".Wiring"))
            .flatMap(type -> type.getConstructorCallsFromSelf().stream())
            .map(call -> call.getTargetOwner())
            .filter(type -> type.getPackageName().startsWith(CORE + ".") && !type.isRecord())
            .collect(Collectors.toSet());

    @Test
    void packagesDependOneWay() {
        List<String> packages = Stream.concat(ORDER.stream().map(name -> CORE + "." + name), Stream.of(CORE))
                .toList();
        assertThat(CLASSES).extracting(type -> type.getPackageName()).hasSameElementsAs(packages);
        for (int i = 0; i < ORDER.size(); i++) {
            String[] later = packages.subList(i + 1, packages.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CLASSES);
        }
    }

    @Test
    void noClassHandsOutThePartsOfARuntime() {
        assertThat(PARTS)
                .extracting(JavaClass::getSimpleName)
                .contains("ModRegistry", "Linker", "EventBus", "Operations");
        noMethods()
                .that()
                .areDeclaredInClassesThat()
                .resideInAPackage(CORE + ".*..")
                .should()
                .haveRawReturnType(describe("a part of a runtime", PARTS::contains))
                .check(CLASSES);
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage(CORE + ".*..")
                .and()
                .haveRawType(describe("a part of a runtime", PARTS::contains))
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .bePrivate()
                .check(CLASSES);
    }

    @Test
    void anOperatorReachesTheModsThroughTheOperationsAlone() {
        noClasses()
                .that()
                .resideInAPackage(CORE + ".operator..")
                .should()
                .dependOnClassesThat(resideInAPackage(CORE + ".lifecycle..").and(not(resideInAPackage("..operation"))))
                .check(CLASSES);
    }

    @Test
    void operationsReturnValuesAndOnlyTheConsoleMakesAReplyOfThem() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE + ".lifecycle..", "..operator.install", "..operator.watch")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Reply.class)
                .check(CLASSES);
        methods()
                .that()
                .areDeclaredIn(Operations.OperationRunner.class)
                .and()
                .arePublic()
                .should()
                .haveRawReturnType(Outcome.class)
                .check(CLASSES);
    }

    @Test
    void onlyTheTransitionsAndTheHealthChecksCallAModsCallbacks() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(ModTransitions.class, ModInitializer.class, HealthChecks.class)
                .should()
                .callMethodWhere(
                        JavaCall.Predicates.target(HasOwner.Predicates.With.owner(equivalentTo(ModEntry.class))))
                .check(CLASSES);
    }

    @Test
    void thePlannerDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("..loading.plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io", "java.nio..", "org.slf4j", "..support.home", "..loading.content")
                .check(CLASSES);
    }

    @Test
    void nothingStaticCanChangeButWhatMirrorsTheJvm() throws ReflectiveOperationException {
        List<String> mutable = new ArrayList<>();
        for (JavaClass type : CLASSES) {
            for (Field field : type.reflect().getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    if (!Modifier.isFinal(field.getModifiers()) || !isImmutable(field.get(null))) {
                        mutable.add(type.getSimpleName() + "." + field.getName());
                    }
                }
            }
        }
        // What the JVM has once, the mods of all its runtimes share.
        assertThat(mutable).containsExactlyInAnyOrder("GlobalValue.HISTORIES", "UrlProtocols.INSTANCE");
    }

    @Test
    void theRuleOnStaticStateKnowsAMutableValue() throws ReflectiveOperationException {
        record Holder(Object value) {}
        for (Object value : List.of(
                new HashMap<>(),
                new AtomicLong(),
                new int[1],
                List.of(new ArrayList<>()),
                new Holder(new HashSet<>()))) {
            assertThat(isImmutable(value)).as("%s", value.getClass()).isFalse();
        }
    }

    private static boolean isImmutable(Object value) throws ReflectiveOperationException {
        List<Object> parts = new ArrayList<>();
        Class<?> type = value == null ? String.class : value.getClass();
        if (type.isArray()) {
            return Array.getLength(value) == 0;
        } else if (type.getName().startsWith("java.util.ImmutableCollections")) {
            parts.addAll(value instanceof Map<?, ?> map ? map.values() : (Collection<?>) value);
        } else if (value == Collections.emptySortedMap() || value instanceof Enum<?>) {
            return true;
        } else if (type.getName().startsWith("dev.lamella.")) {
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                if (!Modifier.isStatic(field.getModifiers())) {
                    parts.add(Modifier.isFinal(field.getModifiers()) ? field.get(value) : new int[1]);
                }
            }
        } else {
            return Stream.of(
                            String.class,
                            Integer.class,
                            Long.class,
                            Double.class,
                            Character.class,
                            Boolean.class,
                            Pattern.class,
                            Module.class,
                            Class.class,
                            Logger.class,
                            AtomicReferenceFieldUpdater.class,
                            Duration.class,
                            StackWalker.class,
                            Comparator.class,
                            org.objectweb.asm.Type.class,
                            MethodType.class)
                    .anyMatch(known -> known.isAssignableFrom(type));
        }
        for (Object part : parts) {
            if (!isImmutable(part)) {
                return false;
            }
        }
        return true;
    }
}
