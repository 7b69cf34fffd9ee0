package dev.lamella.engine.declare;

import dev.lamella.api.Platform;
import dev.lamella.engine.Component;
import dev.lamella.engine.Singleton;
import dev.lamella.engine.Subsystem;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one mod brings to the game on one side.
 *
 * @param components the component classes, by their names in JSON
 * @param blueprints the singletons and then the subsystems, each in the order given
 */
public record Declarations(Map<String, Class<?>> components, List<Blueprint> blueprints) {
    /** The annotations that make the engine take a class up. */
    public static final List<Class<? extends Annotation>> MARKS =
            List.of(Component.class, Singleton.class, Subsystem.class);

    /**
     * Reads the annotated classes of a mod.
     *
     * @throws WrongDeclaration at the first class or method that cannot work
     */
    public static Declarations read(String mod, Collection<Class<?>> classes, Platform side) {
        Map<String, Class<?>> components = new LinkedHashMap<>();
        List<Blueprint> blueprints = new ArrayList<>();
        for (Class<?> type : classes) {
            if (MARKS.stream().filter(type::isAnnotationPresent).count() != 1) {
                throw new WrongDeclaration(type, "must be exactly one of @Component, @Singleton and @Subsystem");
            }
            try {
                if (type.isAnnotationPresent(Component.class)) {
                    addComponent(mod, type, components);
                } else {
                    blueprint(type, side).ifPresent(blueprints::add);
                }
            } catch (NoClassDefFoundError | TypeNotPresentException e) {
                throw new WrongDeclaration(type, "names a class that its mod cannot see: " + e.getMessage());
            }
        }
        blueprints.sort(Comparator.comparing(blueprint -> !blueprint.isSingleton()));
        return new Declarations(components, List.copyOf(blueprints));
    }

    private static void addComponent(String mod, Class<?> type, Map<String, Class<?>> components) {
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new WrongDeclaration(
                    type, "is a @Component, so it must not be abstract: systems match the exact class");
        }
        String given = type.getAnnotation(Component.class).value();
        String name = given.isEmpty() ? mod + ":" + type.getSimpleName() : given;
        Class<?> other = components.put(name, type);
        if (other != null) {
            throw nameTaken(type, name, other);
        }
    }

    public static WrongDeclaration nameTaken(Class<?> component, String name, Class<?> other) {
        return new WrongDeclaration(
                component, "has the name \"" + name + "\", as " + other.getName() + " has. Give @Component another.");
    }

    private static Optional<Blueprint> blueprint(Class<?> type, Platform side) {
        Subsystem marked = type.getAnnotation(Subsystem.class);
        // The other side's class is left unread, since it may name mods that only that side has.
        if (marked != null && !side.runs(marked.side())) {
            return Optional.empty();
        }
        Blueprint blueprint = marked == null
                ? Blueprint.singleton(type)
                : Blueprint.subsystem(type, new ManagerKey(marked.engine(), marked.system()));
        blueprint.constructor();
        for (Class<?> other : blueprint.after()) {
            if (!other.isAnnotationPresent(Subsystem.class) && !other.isAnnotationPresent(Singleton.class)) {
                throw new WrongDeclaration(
                        type, "comes after " + other.getName() + ", which is no subsystem or singleton");
            }
        }
        return Optional.of(blueprint);
    }
}
