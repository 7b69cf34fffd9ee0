package dev.lamella.engine.entity;

import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.call.Calls;
import dev.lamella.engine.declare.Declarations;
import dev.lamella.engine.declare.WrongDeclaration;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.part.Part;
import dev.lamella.engine.part.Roster;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The living entities by id, and the engine's door to their components. */
public final class EntityTable implements Entities {
    final Mailbox mailbox;
    final Stores stores = new Stores();
    final Systems systems;

    final Ids ids;
    final Parking parking = new Parking(this);
    final Map<Long, LiveEntity> living = new LinkedHashMap<>();
    private final Json json;
    /** Whether an id is that of an entity which has moved to another server. */
    private final LongPredicate hasLeft;
    /** The entities that have been made from the record of their move after a crash. A copy that the game has saved is newer. */
    private final Set<Long> standIns = new HashSet<>();

    private LongConsumer destroyed = id -> {};
    private long registrations;

    public EntityTable(Ids ids, Mailbox mailbox, Roster roster, Calls calls, LongPredicate hasLeft) {
        this.hasLeft = hasLeft;
        this.ids = ids;
        this.mailbox = mailbox;
        this.systems = new Systems(stores, roster, calls);
        this.json = new Json(living::get);
    }

    @Override
    public Entity create() {
        mailbox.requireTickThread();
        var entity = new LiveEntity(this, ids.next());
        living.put(entity.id(), entity);
        return entity;
    }

    @Override
    public Optional<Entity> find(long id) {
        mailbox.requireTickThread();
        return Optional.<Entity>ofNullable(living.get(id)).filter(Entity::alive);
    }

    @Override
    public List<Entity> all() {
        mailbox.requireTickThread();
        return living.values().stream()
                .filter(Entity::alive)
                .map(Entity.class::cast)
                .toList();
    }

    @Override
    public List<Entity> with(Class<?> component) {
        mailbox.requireTickThread();
        return stores.of(component).slots.stream()
                .filter(slot -> !slot.going && slot.entity.alive())
                .<Entity>map(slot -> slot.entity)
                .toList();
    }

    @Override
    public String toJson(Collection<Entity> entities) {
        mailbox.requireTickThread();
        return new Snapshot(this).write(entities);
    }

    @Override
    public List<Entity> fromJson(String text) {
        mailbox.requireTickThread();
        return new Snapshot(this).read(text, id -> hasLeft.test(id) ? null : new LiveEntity(this, id));
    }

    /** Destroys an entity that moves to another server. */
    public void depart(Entity entity) {
        ((LiveEntity) entity).markMoved();
        entity.destroy();
    }

    /** Reads an entity that another server has sent, and gives it an id of this one. */
    public Entity arrive(String text) {
        return new Snapshot(this)
                .read(text, id -> new LiveEntity(this, ids.next()))
                .get(0);
    }

    /** Reads an entity that has departed back into the object that it was, to which others may still refer. */
    public void bringBack(String text, @Nullable Entity departed) {
        new Snapshot(this).read(text, id -> departed instanceof LiveEntity same ? same : new LiveEntity(this, id));
    }

    /** Makes an entity that had arrived before a crash, from the JSON with which it came. */
    public void restore(long id, String text) {
        new Snapshot(this).read(text, old -> new LiveEntity(this, id));
        standIns.add(id);
    }

    boolean isStandIn(long id) {
        return standIns.contains(id);
    }

    /** Sets who is told the id of each entity that is destroyed. */
    public void onDestroy(LongConsumer listener) {
        destroyed = listener;
    }

    /** Rises whenever component classes are registered. */
    public long registrations() {
        return registrations;
    }

    /** Binds a game's objects to JSON, an entity as its id. */
    public Json json() {
        return json;
    }

    /**
     * Checks that component classes can be registered.
     *
     * @throws WrongDeclaration if a component's name is taken
     */
    public void requireFree(Map<String, Class<?>> components) {
        components.forEach((name, type) -> {
            Store other = stores.named(name);
            if (other != null) {
                throw Declarations.nameTaken(type, name, other.type);
            }
        });
    }

    void register(Map<String, Class<?>> components) {
        components.forEach(stores::add);
        registrations += components.size();
    }

    /** For the end of the game: removes all components of these classes, and destroys the entities that this leaves empty. */
    public void unregister(Collection<Class<?>> components) {
        List<Store> going = components.stream().map(stores::of).toList();
        // First closed to additions, since a destroy system could otherwise add what nobody would remove.
        going.forEach(stores::remove);
        for (Store store : going) {
            for (Slot slot : store.slots) {
                if (slot.component != null) {
                    if (going.containsAll(
                            slot.entity.slots().stream().map(each -> each.store).toList())) {
                        slot.entity.destroy();
                    } else {
                        slot.entity.remove(store.type);
                    }
                }
            }
        }
    }

    /** Where the components of a mod wait while it is away. */
    public Parking parking() {
        return parking;
    }

    public void tick() {
        systems.tick();
    }

    /** A mark for {@link #load} that covers the components that exist now. */
    public long mark() {
        return stores.newest();
    }

    public void load(Part part, long mark) {
        systems.load(part, mark);
    }

    void adopt(LiveEntity entity) {
        entity.markPresent();
        living.put(entity.id(), entity);
    }

    void forget(LiveEntity entity) {
        living.remove(entity.id(), entity);
        standIns.remove(entity.id());
        parking.forget(entity.id());
        destroyed.accept(entity.id());
    }
}
