package dev.lamella.engine.game;

import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.Manager;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Blueprint;
import dev.lamella.engine.declare.WrongDeclaration;
import dev.lamella.engine.part.Claims;
import dev.lamella.engine.part.Part;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The mods in the game. One joins whole or not at all, and takes its code along when it leaves. */
public final class Registry {
    private final Game game;
    private final List<Guest> guests = new ArrayList<>();
    private final Map<Owner, CarryOver> carried = new HashMap<>();
    private boolean restoring = true;

    Registry(Game game) {
        this.game = game;
    }

    /**
     * Registers a mod and, once the start-up batch is over, starts its parts.
     *
     * @throws WrongDeclaration if it clashes with what is there
     * @throws EngineException if a constructor throws
     */
    public void join(Guest guest) {
        if (guests.stream()
                .anyMatch(other -> other.owner().mod().equals(guest.owner().mod()))) {
            throw new IllegalArgumentException(guest.owner().mod() + " is in the game already");
        }
        List<Blueprint> wanted = unreplaced(guest.declared().blueprints());
        Predicate<Part> replaced = part -> wanted.stream().anyMatch(blueprint -> blueprint.replaces(part.blueprint()));
        game.entities.requireFree(guest.declared().components());
        requireOneLine(blueprints(Stream.concat(guests.stream(), Stream.of(guest))));
        Stream<Blueprint> staying =
                game.roster.parts().stream().filter(replaced.negate()).map(Part::blueprint);
        Claims.requireDistinct(Stream.concat(staying, wanted.stream()).toList());

        game.calls.admit(guest.owner());
        guests.add(guest);
        List<Part> parts = new ArrayList<>();
        try {
            wanted.forEach(blueprint -> parts.add(make(guest, blueprint)));
            var state = new CarryOver(game, guest);
            state.restore(parts);
            carried.put(guest.owner(), state);
        } catch (RuntimeException e) {
            parts.forEach(part -> part.owner().close());
            guests.remove(guest);
            release(guest);
            throw e;
        }
        game.lifecycle.stop(replaced);
        parts.forEach(game.lifecycle::add);
        game.lifecycle.startWaiting();
    }

    /** Takes a mod out, if it is in, and brings back the singletons that it had replaced. */
    public void leave(Guest guest) {
        if (!guests.contains(guest)) {
            return;
        }
        Predicate<Part> its = part -> part.owner().mod().equals(guest.owner().mod());
        List<Part> parts = game.roster.parts().stream().filter(its).toList();
        game.lifecycle.stop(its, () -> {
            CarryOver state = Objects.requireNonNull(carried.remove(guest.owner()));
            if (restoring) {
                state.save(parts);
            } else {
                game.entities.unregister(guest.declared().components().values());
            }
        });
        guests.remove(guest);
        release(guest);
        if (restoring) {
            restoreSingletons(guest);
        }
    }

    /** The enabled mod of that name. */
    Guest named(String mod) {
        return guests.stream()
                .filter(guest -> guest.owner().mod().equals(mod))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "Only the code of a subsystem or a singleton can do this, not " + mod + "'s"));
    }

    /** At a shutdown nothing is carried over, and a parent would only be made in order to exit. */
    void stopRestoring() {
        restoring = false;
    }

    void leaveAll() {
        stopRestoring();
        while (!guests.isEmpty()) {
            leave(guests.get(guests.size() - 1));
        }
    }

    private void release(Guest guest) {
        guest.owner().close();
        game.entities.json().forgetClasses();
    }

    private void restoreSingletons(Guest gone) {
        for (Blueprint parent : unreplaced(blueprints(guests.stream()))) {
            if (gone.declared().blueprints().stream().anyMatch(child -> child.replaces(parent))) {
                Guest home = homeOf(parent.type()).orElseThrow();
                try {
                    game.lifecycle.add(make(home, parent));
                } catch (EngineException e) {
                    home.owner()
                            .log()
                            .error(
                                    "The singleton {} cannot return",
                                    parent.type().getName(),
                                    e);
                }
            }
        }
        game.lifecycle.startWaiting();
    }

    private Part make(Guest guest, Blueprint blueprint) {
        Owner owner = guest.owner().child(blueprint.type().getSimpleName());
        Constructor<?> constructor = blueprint.constructor();
        try {
            Object[] arguments = Arrays.stream(constructor.getParameterTypes())
                    .map(type -> supply(type, guest, owner, blueprint))
                    .toArray();
            Object object = Objects.requireNonNull(
                    game.calls.call(owner.site("(constructor)"), () -> constructor.newInstance(arguments)));
            return new Part(
                    blueprint,
                    object,
                    owner,
                    homeOf(blueprint.root()).orElse(guest).owner().mod());
        } catch (Throwable e) {
            owner.close();
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new EngineException("The constructor of " + blueprint.type().getName() + " threw " + cause, cause);
        }
    }

    private Object supply(Class<?> type, Guest guest, Owner owner, Blueprint blueprint) {
        if (type == Engine.class) {
            return new EngineView(game, owner);
        }
        if (type == Manager.class) {
            return new ManagerView(game, blueprint.manager(), owner);
        }
        return guest.context().orElseThrow(() -> new IllegalStateException("A simulation has no ModContext to give"));
    }

    private Optional<Guest> homeOf(Class<?> type) {
        return guests.stream()
                .filter(guest -> guest.declared().blueprints().stream().anyMatch(blueprint -> blueprint.type() == type))
                .findFirst();
    }

    private static List<Blueprint> blueprints(Stream<Guest> guests) {
        return guests.flatMap(guest -> guest.declared().blueprints().stream()).toList();
    }

    private static List<Blueprint> unreplaced(List<Blueprint> blueprints) {
        return blueprints.stream()
                .filter(blueprint -> blueprints.stream().noneMatch(other -> other.replaces(blueprint)))
                .toList();
    }

    /** The singletons that share a root must form one line of descent, or none would be the one. */
    private static void requireOneLine(List<Blueprint> blueprints) {
        Map<Class<?>, Blueprint> lasts = new HashMap<>();
        for (Blueprint last : unreplaced(blueprints)) {
            Blueprint rival = lasts.put(last.root(), last);
            if (rival != null) {
                throw new WrongDeclaration(
                        last.type(),
                        "and " + rival.type().getName() + " would both stand for "
                                + last.root().getName() + ". Let one extend the other, or disable one of their mods.");
            }
        }
    }
}
