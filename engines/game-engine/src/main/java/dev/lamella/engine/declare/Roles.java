package dev.lamella.engine.declare;

import dev.lamella.api.Sender;
import dev.lamella.engine.Command;
import dev.lamella.engine.Component;
import dev.lamella.engine.Console;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Every;
import dev.lamella.engine.Handle;
import dev.lamella.engine.Initializer;
import dev.lamella.engine.Listen;
import dev.lamella.engine.On;
import dev.lamella.engine.Peer;
import dev.lamella.engine.Remote;
import dev.lamella.engine.ServerCall;
import dev.lamella.engine.Step;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** Checks one method's signature against its annotations. */
final class Roles {
    private static final Set<Step> LOOP_STEPS = EnumSet.range(Step.PRE_INIT, Step.EXIT);

    private final Method method;
    private final List<Class<?>> parameters;

    private Roles(Method method) {
        this.method = method;
        this.parameters = List.of(method.getParameterTypes());
    }

    /** @throws WrongDeclaration if the method cannot play one of its roles */
    static List<Role> of(Method method) {
        var roles = new Roles(method);
        return Arrays.stream(method.getAnnotations())
                .map(roles::read)
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Role> read(Annotation annotation) {
        if (!annotation.annotationType().getPackageName().equals(On.class.getPackageName())) {
            return Optional.empty();
        }
        require(!Modifier.isStatic(method.getModifiers()), annotation, "must not be static");
        if (annotation instanceof On on) {
            return Optional.of(LOOP_STEPS.contains(on.value()) ? loopStep(on) : componentStep(on));
        } else if (annotation instanceof Every every) {
            return Optional.of(interval(every));
        } else if (annotation instanceof Listen) {
            require(parameters.size() == 1 && !parameters.get(0).isPrimitive(), annotation, "must take one event");
            return Optional.of(new Role.Listener(parameters.get(0)));
        } else if (annotation instanceof Handle handle) {
            return Optional.of(handler(handle));
        } else if (annotation instanceof Initializer initializer) {
            return Optional.of(procedureStep(initializer));
        } else if (annotation instanceof Remote remote) {
            return Optional.of(remoteMethod(remote, remote.value()));
        } else if (annotation instanceof ServerCall call) {
            return Optional.of(remoteMethod(call, call.value()));
        }
        return Optional.of(consoleCommand((Console) annotation));
    }

    private Role loopStep(On on) {
        require(parameters.isEmpty(), on, "must take no parameters at " + on.value());
        return new Role.LoopStep(on.value());
    }

    private Role componentStep(On on) {
        int at = startsWith(Entity.class) ? 1 : 0;
        require(
                parameters.size() > at && parameters.get(at).isAnnotationPresent(Component.class),
                on,
                "must take a @Component class at " + on.value() + ", with or without an Entity before it");
        List<Class<?>> arguments =
                parameters.stream().skip(at + 1L).<Class<?>>map(Roles::boxed).toList();
        require(
                arguments.isEmpty() || on.value() == Step.AWAKE,
                on,
                "must take nothing after its component at " + on.value() + "; get the others from its Entity");
        return new Role.ComponentStep(on.value(), parameters.get(at), at == 1, arguments);
    }

    private Role interval(Every every) {
        require(parameters.isEmpty(), every, "must take no parameters");
        require(
                Math.min(every.ticks(), every.millis()) == 0 && Math.max(every.ticks(), every.millis()) > 0,
                every,
                "must give either ticks or millis, above 0");
        return new Role.Interval(every.ticks(), every.millis());
    }

    private Role handler(Handle handle) {
        require(
                parameters.size() == 1
                        && Command.class.isAssignableFrom(parameters.get(0))
                        && !Modifier.isAbstract(parameters.get(0).getModifiers()),
                handle,
                "must take one Command, of a class that is not abstract");
        resultOf(parameters.get(0))
                .ifPresent(result -> require(
                        result.isAssignableFrom(boxed(method.getReturnType())),
                        handle,
                        "must return its command's result, " + result.getSimpleName()));
        return new Role.Handler(parameters.get(0));
    }

    private Role procedureStep(Initializer initializer) {
        require(parameters.isEmpty(), initializer, "must take no parameters");
        require(returns(void.class), initializer, "must return nothing, or a CompletionStage");
        require(!initializer.value().isBlank(), initializer, "must name a procedure");
        require(initializer.timeoutSeconds() > 0, initializer, "must have a time-out above 0");
        return new Role.ProcedureStep(
                initializer.value(),
                initializer.leaving(),
                initializer.order(),
                Duration.ofSeconds(initializer.timeoutSeconds()));
    }

    private Role remoteMethod(Annotation mark, String given) {
        String name = given.isEmpty() ? method.getName() : given;
        require(name.matches("[\\p{L}\\p{N}._-]+"), mark, "must have a name of letters, digits and . _ -");
        require(parameters.lastIndexOf(Peer.class) <= 0, mark, "must take its Peer first");
        int at = startsWith(Peer.class) ? 1 : 0;
        boolean forServers = mark instanceof ServerCall;
        require(
                !forServers || parameters.lastIndexOf(Entity.class) <= at,
                mark,
                "must take the Entity that is called first, and any other as its id");
        boolean takesEntity = forServers && parameters.indexOf(Entity.class) == at;
        Optional<Class<?>> component = parameters.stream()
                .skip(at + 1L)
                .findFirst()
                .filter(type -> takesEntity && type.isAnnotationPresent(Component.class));
        List<Type> arguments = Arrays.stream(method.getGenericParameterTypes())
                .skip(at + (takesEntity ? 1L : 0) + component.stream().count())
                .toList();
        String kind = takesEntity ? Role.RemoteMethod.FOR_ENTITIES : forServers ? Role.RemoteMethod.FOR_SERVERS : "";
        return new Role.RemoteMethod(kind + name, at == 1, takesEntity, component, arguments);
    }

    private Role consoleCommand(Console console) {
        require(
                console.name().matches("\\S+( \\S+)*"),
                console,
                "must have a name of words with one space between them");
        int at = startsWith(Sender.class) ? 1 : 0;
        Optional<Class<?>> arguments = parameters.stream().skip(at).findFirst();
        boolean takesWords = parameters.size() == 1
                && method.getGenericParameterTypes()[0].getTypeName().equals("java.util.List<java.lang.String>");
        require(
                takesWords
                        || (parameters.size() <= at + 1
                                && arguments.map(Class::isRecord).orElse(true)),
                console,
                "must take a Sender, a record, both or nothing, or a List<String>");
        require(
                returns(String.class) || returns(void.class),
                console,
                "must return a String, a CompletionStage or nothing");
        return new Role.ConsoleCommand(console.name(), console.help(), at == 1, arguments);
    }

    /** The {@code R} of a {@code Command<R>}, unless it is a type variable. */
    private static Optional<Class<?>> resultOf(Class<?> command) {
        for (Type type : command.getGenericInterfaces()) {
            if (type instanceof ParameterizedType generic
                    && generic.getRawType().equals(Command.class)) {
                Type result = generic.getActualTypeArguments()[0];
                Type raw = result instanceof ParameterizedType nested ? nested.getRawType() : result;
                return raw instanceof Class<?> known ? Optional.of(known) : Optional.empty();
            }
        }
        return Stream.concat(Stream.ofNullable(command.getSuperclass()), Arrays.stream(command.getInterfaces()))
                .map(Roles::resultOf)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    private boolean startsWith(Class<?> type) {
        return parameters.indexOf(type) == 0;
    }

    /** Whether it returns that type, or a stage. */
    private boolean returns(Class<?> type) {
        return method.getReturnType() == type || CompletionStage.class.isAssignableFrom(method.getReturnType());
    }

    private void require(boolean met, Annotation annotation, String rule) {
        if (!met) {
            throw new WrongDeclaration(
                    method, "is marked @" + annotation.annotationType().getSimpleName() + ", so it " + rule);
        }
    }
}
