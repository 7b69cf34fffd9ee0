package dev.lamella.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@code Optional} component of a command's record that is typed as {@code --name VALUE}, at any position in
 * the command line.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface NamedArgument {
    /** What the usage calls the value. The default is the component's name in capitals, or an enum's constants. */
    String value() default "";
}
