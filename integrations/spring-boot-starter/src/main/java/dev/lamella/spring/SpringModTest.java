package dev.lamella.spring;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.ContextConfiguration;

/**
 * Runs a test against the real application, with the mod of the test's project installed in it as a mod.
 *
 * <pre>{@code
 * @SpringModTest(Shop.class)
 * class SaleTest { ... }
 * }</pre>
 *
 * <p>It is a {@link SpringBootTest} on a random port, so the test can inject the application's beans, and the {@code Lamella} bean. The mod
 * comes from the classes that Maven or the IDE has compiled, with the mods that it needs, and lives in a temporary home. The application
 * does not see the mod's classes or files, although they are on the test's class path. The test fails if a mod does not start.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@ContextConfiguration(loader = ModTestLoader.class)
public @interface SpringModTest {
    /** The application's main class. By default it is searched for in the test's package and in those above it. */
    @AliasFor(annotation = SpringBootTest.class, attribute = "classes")
    Class<?>[] value() default {};

    /** Settings for the application and its mods, each as {@code key=value}. */
    @AliasFor(annotation = SpringBootTest.class)
    String[] properties() default {};
}
