package dev.lamella.core.facility.scope;

import java.util.Collection;
import java.util.Objects;

/** A registration that only adds an item to a collection. The collection must be thread-safe. */
public final class CollectionRegistration<T> extends ScopedRegistration {
    private final String description;
    private final Collection<T> collection;
    private final T item;

    public CollectionRegistration(Scope scope, String description, Collection<T> collection, T item) {
        super(scope);
        this.description = description;
        this.collection = collection;
        this.item = Objects.requireNonNull(item, description);
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    protected void attach() {
        collection.add(item);
    }

    @Override
    protected void detach(Caller caller) {
        collection.remove(item);
    }
}
