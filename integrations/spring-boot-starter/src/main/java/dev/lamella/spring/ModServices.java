package dev.lamella.spring;

import dev.lamella.api.Services;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.DependencyDescriptor;

/**
 * The live list of the services of one type, for the application or a mod to inject. Each use sees the mods that are enabled at
 * that moment, in the order of their {@code @Order}. During a reload nothing is missing from it, and calls wait.
 */
public final class ModServices<T> implements Iterable<T> {
    private final Services services;
    private final Class<T> type;

    private ModServices(Services services, Class<T> type) {
        this.services = services;
        this.type = type;
    }

    /** The list that an injection point asks for. */
    @SuppressWarnings("unchecked")
    static <T> ModServices<T> at(DependencyDescriptor point, Services services) {
        Class<?> type = point.getResolvableType().as(ModServices.class).resolveGeneric(0);
        if (type == null) {
            throw new IllegalArgumentException(
                    point + " must name the type of its services, as in ModServices<Discount>.");
        }
        return new ModServices<>(services, (Class<T>) type);
    }

    /** The services of this moment. */
    public List<T> all() {
        return services.all(type);
    }

    /** The first service, if there is any. */
    public Optional<T> first() {
        return services.find(type);
    }

    /** The services of this moment. */
    public Stream<T> stream() {
        return all().stream();
    }

    @Override
    public Iterator<T> iterator() {
        return all().iterator();
    }
}
