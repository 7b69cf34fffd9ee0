package dev.lamella.spring;

import jakarta.servlet.http.HttpSession;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.beans.factory.config.Scope;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.SessionScope;

/**
 * The request or the session scope of one context. All contexts keep such beans in the same attributes, so its names have a prefix
 * of their own, and it takes its beans out of the sessions when it is closed.
 */
final class ModWebScope implements Scope, AutoCloseable {
    private final Scope scope;
    private final String prefix = UUID.randomUUID() + ":";
    private final Set<HttpSession> sessions =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    ModWebScope(Scope scope) {
        this.scope = scope;
    }

    @Override
    public Object get(String name, ObjectFactory<?> factory) {
        Object bean = scope.get(prefix + name, factory);
        if (scope instanceof SessionScope
                && resolveContextualObject(RequestAttributes.REFERENCE_SESSION) instanceof HttpSession session) {
            sessions.add(session);
        }
        return bean;
    }

    @Override
    public @Nullable Object remove(String name) {
        return scope.remove(prefix + name);
    }

    @Override
    public void registerDestructionCallback(String name, Runnable callback) {
        scope.registerDestructionCallback(prefix + name, callback);
    }

    @Override
    public @Nullable Object resolveContextualObject(String key) {
        return scope.resolveContextualObject(key);
    }

    @Override
    public @Nullable String getConversationId() {
        return scope.getConversationId();
    }

    @Override
    public void close() {
        for (HttpSession session : List.copyOf(sessions)) {
            try {
                Collections.list(session.getAttributeNames()).stream()
                        .filter(name -> name.contains(prefix))
                        .forEach(session::removeAttribute);
            } catch (IllegalStateException invalidated) {
                // Its beans have gone with it.
            }
        }
    }
}
