package dev.lamella.engine.part;

import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Blueprint;
import dev.lamella.engine.declare.Role;
import java.util.List;

/** One live subsystem or singleton. */
public final class Part {
    private final Blueprint blueprint;
    private final Object object;
    private final Owner owner;
    private final String origin;
    private Stage stage = Stage.WAITING;

    /** Where a part stands; it only moves forward. */
    public enum Stage {
        WAITING,
        STARTED,
        PRELOADED,
        EXITED
    }

    /** {@code origin} is its mod or, if it replaces a singleton, the mod of the topmost one. */
    public Part(Blueprint blueprint, Object object, Owner owner, String origin) {
        this.blueprint = blueprint;
        this.object = object;
        this.owner = owner;
        this.origin = origin;
    }

    public Blueprint blueprint() {
        return blueprint;
    }

    public Object object() {
        return object;
    }

    public Owner owner() {
        return owner;
    }

    public String origin() {
        return origin;
    }

    public Stage stage() {
        return stage;
    }

    public void moveTo(Stage next) {
        stage = next;
    }

    public <R extends Role> List<Hook<R>> hooks(Class<R> role) {
        return blueprint.duties().stream()
                .filter(duty -> role.isInstance(duty.role()))
                .map(duty -> new Hook<>(
                        this,
                        duty.method(),
                        role.cast(duty.role()),
                        owner.site(duty.method().getName())))
                .toList();
    }
}
