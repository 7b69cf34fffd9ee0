package dev.lamella.engine;

import dev.lamella.api.ModRefusal;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletionStage;

/**
 * Makes a method a console command that runs between two ticks. It takes a record of
 * {@linkplain dev.lamella.api.Commands typed arguments}, the {@link dev.lamella.api.Sender} before it, either or neither; or the command's words as a
 * {@code List<String>}. It returns the output as a {@code String}, or a {@link CompletionStage} of it, or nothing. A
 * {@link ModRefusal} fails the command with its reason.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Console {
    /** The command: one word, or several. */
    String name();

    /** One line for {@code help}. */
    String help();
}
