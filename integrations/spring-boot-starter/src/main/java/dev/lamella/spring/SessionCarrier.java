package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.Registration;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionAttributeListener;
import jakarta.servlet.http.HttpSessionBindingEvent;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * Carries the objects that mods have put into HTTP sessions into the classes of their next versions.
 *
 * <p>A version adopts a session before it first serves a request of it: each attribute with objects of another version's classes is copied
 * into its own. When a version stops, the attributes that still have its classes are packed into bytes, and its successor unpacks them.
 * An attribute that cannot be copied is removed, with a warning.
 */
final class SessionCarrier implements HttpSessionAttributeListener {
    private static final String PACKED = SessionCarrier.class.getName() + ":";
    private static final long PATIENCE_MILLIS = 10_000;

    /** It stands in a session in place of an attribute, under another name. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Parked(String mod, byte[] bytes) implements Serializable {}

    /** Which version of each mod has adopted a session, and how many requests each is serving in it. It is that session's lock too. */
    private static final class Users {
        final Map<String, Object> versions = new HashMap<>();
        final Map<String, Integer> requests = new HashMap<>();
        boolean mayHaveModObjects;
    }

    private final Map<HttpSession, Users> sessions = Collections.synchronizedMap(new WeakHashMap<>());

    private Users usersOf(HttpSession session) {
        return sessions.computeIfAbsent(session, unused -> new Users());
    }

    private Map<HttpSession, Users> known() {
        synchronized (sessions) {
            return new HashMap<>(sessions);
        }
    }

    /** A mod may also reach a session from a service, or make the session in the request that it is serving. */
    @Override
    public void attributeAdded(HttpSessionBindingEvent event) {
        if (Thread.currentThread().getContextClassLoader() instanceof ModContext.Source) {
            Users users = usersOf(event.getSession());
            synchronized (users) {
                users.mayHaveModObjects = true;
            }
        }
    }

    @Override
    public void attributeReplaced(HttpSessionBindingEvent event) {
        attributeAdded(event);
    }

    /** The sessions as one version of a mod uses them. */
    final class Version implements AutoCloseable {
        private final ModApplicationContext context;
        private final String mod;
        /** It stands for this version in the sessions, which must not keep the version itself in memory. */
        private final Object token = new Object();

        private final Set<String> reported = ConcurrentHashMap.newKeySet();

        Version(ModApplicationContext context) {
            this.context = context;
            this.mod = context.mod.name();
        }

        /** Makes a session fit for this version until the result is closed. It first lets another version finish its requests in that session. */
        Registration enter(@Nullable HttpSession session) {
            if (session == null) {
                return () -> {};
            }
            Users users = usersOf(session);
            synchronized (users) {
                awaitOtherVersion(users);
                if (users.versions.put(mod, token) != token) {
                    forEachAttribute(session, (name, value) -> adopt(session, name, value, users.mayHaveModObjects));
                }
                users.mayHaveModObjects = true;
                users.requests.merge(mod, 1, Integer::sum);
            }
            return () -> {
                synchronized (users) {
                    users.requests.merge(mod, -1, Integer::sum);
                    users.notifyAll();
                }
            };
        }

        private void awaitOtherVersion(Users users) {
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
            try {
                while (users.versions.get(mod) != token
                        && users.requests.getOrDefault(mod, 0) > 0
                        && end - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(users, end - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        /** Adopts the sessions that no request has brought yet, so that the application's own pages find the attributes too. */
        void adoptAll() {
            known().keySet().forEach(session -> enter(session).close());
        }

        private void adopt(HttpSession session, String name, Object value, boolean mayHaveModObjects) {
            if (value instanceof Parked parked) {
                String original = name.substring(PACKED.length());
                boolean isMine = parked.mod().equals(mod);
                if (session.getAttribute(original) != null
                        || unpack(session, original, parked.bytes(), isMine)
                        || isMine) {
                    session.removeAttribute(name);
                }
            } else if (mayHaveModObjects) {
                PackedValue packed = PackedValue.of(value);
                if (packed.classes().stream().anyMatch(this::isOfAnotherVersion)
                        && !(isWhole(name, packed) && unpack(session, name, packed.bytes(), true))) {
                    session.removeAttribute(name);
                }
            }
        }

        private boolean isOfAnotherVersion(Class<?> type) {
            ClassLoader loader = context.mod.classLoader();
            return ClassUtils.isPresent(type.getName(), loader)
                    ? ClassUtils.resolveClassName(type.getName(), loader) != type
                    : ((ModContext.Source) type.getClassLoader())
                            .context()
                            .name()
                            .equals(mod);
        }

        private boolean unpack(HttpSession session, String name, byte[] bytes, boolean warns) {
            try {
                Object value = PackedValue.read(bytes, context.mod.classLoader(), context.libraries.host());
                if (name.startsWith(ModWebScope.sessionPrefix(mod))) {
                    context.getAutowireCapableBeanFactory().autowireBean(value);
                }
                session.setAttribute(name, value);
                return true;
            } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
                if (warns) {
                    warn(name, e.toString());
                }
                return false;
            }
        }

        /** The callback that destroys a scoped bean belongs to the old version's object, and is never carried. */
        private boolean isWhole(String name, PackedValue packed) {
            if (name.startsWith(ServletRequestAttributes.DESTRUCTION_CALLBACK_NAME_PREFIX)) {
                return false;
            } else if (packed.fault() != null) {
                warn(name, packed.fault());
            }
            return packed.fault() == null;
        }

        private void warn(String name, String reason) {
            if (reported.add(reason)) {
                context.mod
                        .logger()
                        .warn(
                                "The session attribute {} is dropped, because it cannot be carried into another version: {}."
                                        + " Make its classes Serializable, and give them a serialVersionUID.",
                                name,
                                reason);
            }
        }

        @Override
        public void close() {
            known().forEach((session, users) -> {
                synchronized (users) {
                    users.versions.remove(mod, token);
                    forEachAttribute(session, (name, value) -> park(session, name, value));
                }
            });
        }

        private void park(HttpSession session, String name, Object value) {
            PackedValue packed = PackedValue.of(value);
            if (packed.classes().stream().anyMatch(type -> type.getClassLoader() == context.mod.classLoader())) {
                if (isWhole(name, packed)) {
                    session.setAttribute(PACKED + name, new Parked(mod, packed.bytes()));
                }
                session.removeAttribute(name);
            }
        }
    }

    private static void forEachAttribute(HttpSession session, BiConsumer<String, Object> action) {
        try {
            for (String name : Collections.list(session.getAttributeNames())) {
                Object value = session.getAttribute(name);
                if (value != null && !(value instanceof String)) {
                    action.accept(name, value);
                }
            }
        } catch (IllegalStateException invalidated) {
            // Its attributes have gone with it.
        }
    }
}
