package dev.lamella.spring;

import jakarta.servlet.http.HttpSession;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.beans.factory.config.Scope;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestScope;
import org.springframework.web.context.request.SessionScope;

/**
 * The request or the session scope of one context. All contexts keep such beans in the same attributes, so its names have a prefix.
 *
 * @param sessions for the session scope, what carries its beans from the mod's earlier version
 */
record ModWebScope(Scope scope, String prefix, SessionCarrier.@Nullable Version sessions) implements Scope {
    static ModWebScope ofRequest() {
        return new ModWebScope(new RequestScope(), UUID.randomUUID() + ":", null);
    }

    static ModWebScope ofSession(String mod, SessionCarrier.Version sessions) {
        return new ModWebScope(new SessionScope(), sessionPrefix(mod), sessions);
    }

    static String sessionPrefix(String mod) {
        return "mod:" + mod + ":";
    }

    @Override
    public Object get(String name, ObjectFactory<?> factory) {
        if (sessions != null
                && resolveContextualObject(RequestAttributes.REFERENCE_SESSION) instanceof HttpSession session) {
            sessions.enter(session).close();
        }
        return scope.get(prefix + name, factory);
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
}
