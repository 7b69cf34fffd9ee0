package dev.lamella.engine.declare;

import dev.lamella.api.ModContext;
import dev.lamella.api.Platform;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Singleton;
import dev.lamella.engine.Subsystem;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the annotations say about a subsystem or a singleton.
 *
 * @param category present for a singleton only
 */
public record Blueprint(
        Class<?> type,
        Platform side,
        ManagerKey manager,
        List<Class<?>> after,
        Optional<String> category,
        List<Duty> duties) {
    private static final Set<Class<?>> SUPPLIED = Set.of(Engine.class, Manager.class, ModContext.class);

    /** For an object that is put into that manager, whether its class is annotated or not. */
    public static Blueprint subsystem(Class<?> type, ManagerKey manager) {
        Subsystem marked = type.getAnnotation(Subsystem.class);
        return new Blueprint(
                type,
                marked == null ? Platform.UNIVERSAL : marked.side(),
                manager,
                marked == null ? List.of() : List.of(marked.after()),
                Optional.empty(),
                Duty.of(type));
    }

    static Blueprint singleton(Class<?> type) {
        String category = singletonsFrom(type)
                .map(level -> level.getAnnotation(Singleton.class).category())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("general");
        return new Blueprint(
                type, Platform.UNIVERSAL, ManagerKey.DEFAULT, List.of(), Optional.of(category), Duty.of(type));
    }

    public boolean isSingleton() {
        return category.isPresent();
    }

    public boolean isReplicated() {
        return isSingleton()
                && singletonsFrom(type)
                        .anyMatch(level -> level.getAnnotation(Singleton.class).replicated());
    }

    /** The topmost singleton that this one replaces, or its own class. */
    public Class<?> root() {
        return isSingleton() ? singletonsFrom(type).reduce(type, (lower, upper) -> upper) : type;
    }

    public boolean replaces(Blueprint other) {
        return isSingleton() && other.isSingleton() && type != other.type && other.type.isAssignableFrom(type);
    }

    /** Its console commands, less those that the singleton it replaces has registered already. */
    public List<Role.ConsoleCommand> ownCommands() {
        Set<String> inherited = singletonsFrom(type)
                .filter(level -> isSingleton() && level != type)
                .flatMap(level -> commands(Duty.of(level)))
                .map(Role.ConsoleCommand::name)
                .collect(Collectors.toSet());
        return commands(duties)
                .filter(command -> !inherited.contains(command.name()))
                .toList();
    }

    /**
     * Its one constructor, made accessible.
     *
     * @throws WrongDeclaration if the engine cannot make an object of the class
     */
    public Constructor<?> constructor() {
        if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            throw new WrongDeclaration(type, "cannot be made by the engine: it is abstract or an enum");
        }
        if (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())) {
            throw new WrongDeclaration(type, "cannot be made by the engine: a nested class must be static");
        }
        Constructor<?>[] all = type.getDeclaredConstructors();
        if (all.length != 1 || !SUPPLIED.containsAll(List.of(all[0].getParameterTypes()))) {
            throw new WrongDeclaration(
                    type, "must have one constructor, which takes only Engine, Manager and ModContext");
        }
        all[0].setAccessible(true);
        return all[0];
    }

    private static Stream<Role.ConsoleCommand> commands(List<Duty> duties) {
        return duties.stream()
                .map(Duty::role)
                .filter(Role.ConsoleCommand.class::isInstance)
                .map(Role.ConsoleCommand.class::cast);
    }

    private static Stream<Class<?>> singletonsFrom(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .filter(level -> level.isAnnotationPresent(Singleton.class));
    }
}
