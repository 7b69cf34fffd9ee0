package dev.lamella.engine.part;

import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.declare.Role;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An annotated method of a live part. */
public record Hook<R extends Role>(Part part, Method method, R role, Site site) {
    /** Calls the method and throws what it throws. The caller goes through {@link Calls}. */
    public @Nullable Object invoke(@Nullable Object... arguments) throws Throwable {
        try {
            return method.invoke(part.object(), arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }
}
