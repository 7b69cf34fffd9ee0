package dev.lamella.core.facility.service;

import dev.lamella.api.Priority;
import dev.lamella.api.Registration;
import dev.lamella.api.Services;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The services by their type. Everything that is known about a type is attached to its class, so it is collected
 * together with the class.
 */
public final class ServiceRegistry {
    private final ClassValue<ServiceType> serviceTypes;
    private final Map<ThreadCalls, LazyInstance> waitingMakers = new HashMap<>();

    public ServiceRegistry(CallTracker tracker) {
        serviceTypes = new ClassValue<>() {
            @Override
            protected ServiceType computeValue(Class<?> type) {
                return new ServiceType(type, tracker);
            }
        };
    }

    /** Registers a {@code provides} clause, whose service is made on first use in each enable. */
    public void declare(Scope scope, Class<?> type, String className, Callable<Object> factory) {
        scope.add(new Provider.Declared(scope, serviceTypes.get(type), className, factory, waitingMakers));
    }

    public Services forScope(Scope scope) {
        return new Services() {
            @Override
            public <T> Registration provide(Class<T> type, T service, Priority priority) {
                return provide(null, type, service, Objects.requireNonNull(priority, "priority"), 0);
            }

            @Override
            public <T> Registration provide(Class<T> type, T service, int order) {
                return provide(null, type, service, Priority.NORMAL, order);
            }

            @Override
            public <T> Registration provide(String name, Class<T> type, T service, Priority priority) {
                return provide(
                        Objects.requireNonNull(name, "name"),
                        type,
                        service,
                        Objects.requireNonNull(priority, "priority"),
                        0);
            }

            private <T> Registration provide(
                    @Nullable String name, Class<T> type, T service, Priority priority, int order) {
                Object checked = type.cast(Objects.requireNonNull(service, "service"));
                return scope.add(new Provider.Given(scope, serviceTypes.get(type), name, priority, order, checked));
            }

            @Override
            public <T> Optional<T> find(Class<T> type) {
                return Optional.ofNullable(type.cast(serviceTypes.get(type).lookUp(serviceTypes, scope, null, null)));
            }

            @Override
            public <T> Optional<T> find(String name, Class<T> type) {
                Objects.requireNonNull(name, "name");
                return Optional.ofNullable(type.cast(serviceTypes.get(type).lookUp(serviceTypes, scope, name, null)));
            }

            @Override
            @SuppressWarnings("unchecked") // A type has only services of that type.
            public <T> List<T> all(Class<T> type) {
                List<Object> services = new ArrayList<>();
                serviceTypes.get(type).lookUp(serviceTypes, scope, null, services);
                return (List<T>) Collections.unmodifiableList(services);
            }

            @Override
            public <T> Registration watch(Class<T> type, Consumer<? super T> added, Consumer<? super T> removed) {
                Objects.requireNonNull(added, "added");
                Objects.requireNonNull(removed, "removed");
                return scope.add(new ServiceWatch<>(scope, serviceTypes.get(type), type, added, removed));
            }
        };
    }
}
