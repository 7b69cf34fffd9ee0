package dev.lamella.engine;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The entities of this process. They may be made and destroyed at any point of a tick. */
public interface Entities {
    /** Makes an entity without components. It outlives the mod that made it. */
    Entity create();

    /** The living entity with that id. */
    Optional<Entity> find(long id);

    /** A copy of the list of living entities, oldest first. */
    List<Entity> all();

    /**
     * A copy of the list of entities that have such a component, in the order they got it.
     *
     * @throws IllegalArgumentException if the class is no registered {@link Component}
     */
    List<Entity> with(Class<?> component);

    /**
     * Writes entities as a JSON array, with their ids and components.
     *
     * @throws IllegalArgumentException naming the component, if it has a field that JSON cannot hold
     */
    String toJson(Collection<Entity> entities);

    /**
     * Brings back what {@link #toJson} wrote, here or in another process, under the same ids, and calls the
     * {@link Step#DESERIALIZE} systems. A field that refers to an entity that does not exist becomes {@code null}. An entity
     * that has moved to another server since the text was written is left out.
     *
     * @throws IllegalArgumentException if the text is malformed, a component is unknown or an id is in use; no entity is
     *     then made
     */
    List<Entity> fromJson(String json);
}
