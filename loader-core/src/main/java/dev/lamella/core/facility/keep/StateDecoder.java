package dev.lamella.core.facility.keep;

import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes objects of the new code from {@link Data}, each for a declared type. No value is rounded or dropped. */
final class StateDecoder {
    /**
     * What the new code has itself put in a place, which supplies new fields and comparators.
     *
     * @param stays whether the place is {@code final}, so that the value is the one to fill; any other may be a constant
     */
    private record Template(@Nullable Object value, boolean stays) {
        static final Template NONE = new Template(null, false);

        @Nullable
        Object ifOf(Class<?> type) {
            return value != null && value.getClass() == type ? value : null;
        }
    }

    /** A field of the new class, with the place of its old value, or -1. */
    private record Target(Field field, String name, DeclaredType type, int source) {}

    private record Conversion(Data.Layout from, Class<?> to, DeclaredType declared) {}

    private final DataTypes types = new DataTypes();
    private final ClassLoader loader;
    private final IdentityHashMap<Data, Object> done = new IdentityHashMap<>();
    private final Set<Object> refilled = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Optional<Class<?>>> classes = new HashMap<>();
    private final Map<Conversion, List<Target>> conversions = new HashMap<>();
    private final Map<Class<?>, Class<?>> boxes = new HashMap<>();

    StateDecoder(ClassLoader loader) {
        this.loader = loader;
    }

    /** Gives the data in the class of {@code initial}, which is itself filled where it can be. */
    Object writeOver(Data data, Object initial) throws NotKeepable {
        Class<?> type = initial instanceof Enum<?> constant ? constant.getDeclaringClass() : initial.getClass();
        // A caller knows one of the JDK's nameless classes, such as that of List.of, only by its interface.
        Class<?> declared = Stream.of(EnumSet.class, List.class, Set.class, Map.class, Path.class, ZoneId.class)
                .filter(known -> known.isAssignableFrom(type) && !JdkContainers.canMake(type))
                .findFirst()
                .<Class<?>>map(known -> known)
                .orElse(type);
        return Objects.requireNonNull(write(data, DeclaredType.of(declared), new Template(initial, true)));
    }

    @Nullable
    Object write(Data data, Class<?> type) throws NotKeepable {
        return write(data, DeclaredType.of(type), Template.NONE);
    }

    private @Nullable Object write(Data data, DeclaredType declared, Template template) throws NotKeepable {
        boolean hasIdentity = !(data instanceof Data.Value) && !(data instanceof Data.Constant);
        Object value = hasIdentity ? done.get(data) : null;
        if (value == null) {
            try {
                value = make(data, declared, template);
            } catch (ReflectiveOperationException | RuntimeException e) {
                Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
                throw new NotKeepable(
                        "the new code does not accept: " + ErrorText.describe(Objects.requireNonNull(cause)));
            }
            if (value != null && hasIdentity) {
                done.put(data, value);
            }
        }
        if (value == null ? declared.raw().isPrimitive() : !boxed(declared).isInstance(value)) {
            throw misfit(value == null ? "null" : "a " + value.getClass().getName(), declared);
        }
        return value;
    }

    private Class<?> boxed(DeclaredType type) {
        return type.raw().isPrimitive() ? boxes.computeIfAbsent(type.raw(), GenericTypes::boxed) : type.raw();
    }

    private @Nullable Object make(Data data, DeclaredType declared, Template template)
            throws NotKeepable, ReflectiveOperationException {
        Class<?> raw = declared.raw();
        if (data instanceof Data.Value plain && plain.value() == null && raw != Optional.class) {
            return null;
        }
        // A value may have become an atomic or an Optional, or have stopped being one.
        Class<?> wrapper = Wrappers.isWrapper(raw)
                ? raw
                : data instanceof Data.Wrapped old && raw.isAssignableFrom(old.type()) ? old.type() : null;
        Data content = data instanceof Data.Wrapped old ? old.content() : data;
        if (wrapper != null) {
            Object own = template.ifOf(wrapper);
            var inner = new Template(own == null ? null : Wrappers.unwrap(own), false);
            return Wrappers.wrap(wrapper, write(content, Wrappers.content(wrapper, declared), inner));
        }
        if (data instanceof Data.Wrapped) {
            return write(content, declared, template);
        }
        if (data instanceof Data.Value plain) {
            return plain.value() instanceof Number number ? Numbers.convert(number, boxed(declared)) : plain.value();
        }
        if (data instanceof Data.Constant constant) {
            return makeConstant(constant, classFor(constant.type(), declared));
        }
        if (data instanceof Data.Composite composite) {
            return makeComposite(composite, declared, template);
        }
        if (data instanceof Data.Container container) {
            return makeContainer(container, declared, template);
        }
        return makeArray(data, declared);
    }

    /** The class of the old name, or if that is gone or no longer fits, the declared one: a class may be renamed. */
    private Class<?> classFor(String name, DeclaredType declared) {
        return classes.computeIfAbsent(name, missing -> Optional.ofNullable(StateEncoder.find(name, loader)))
                .filter(declared.raw()::isAssignableFrom)
                .orElse(declared.raw());
    }

    private static Object makeConstant(Data.Constant constant, Class<?> type) throws NotKeepable {
        for (Object known : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) known).name().equals(constant.name())) {
                return known;
            }
        }
        throw misfit(constant.type() + "." + constant.name(), DeclaredType.of(type));
    }

    private Object makeComposite(Data.Composite data, DeclaredType declared, Template template)
            throws NotKeepable, ReflectiveOperationException {
        Class<?> type = classFor(data.layout().type(), declared);
        PlainClass plain = plainClassFor(data.layout(), type);
        List<Target> targets = conversions.computeIfAbsent(
                new Conversion(data.layout(), type, declared), conversion -> targetsOf(conversion, plain));
        Object like = template.ifOf(type);
        boolean stays = like != null && template.stays();
        if (type.isRecord()) {
            @Nullable Object[] values = new Object[targets.size()];
            for (int i = 0; i < values.length; i++) {
                Field field = targets.get(i).field();
                Object byDefault = like != null ? field.get(like) : zeroOf(field.getType());
                values[i] = valueOf(targets.get(i), data, new Template(byDefault, stays));
            }
            return plain.makeRecord(values, component -> targets.get(component).source() >= 0);
        }
        Object made = like != null && stays && refilled.add(like)
                ? like
                : plain.constructor().newInstance();
        for (Target target : targets) {
            Field field = target.field();
            Object own = field.get(made);
            boolean takesOwn = like == null
                    || like == made
                    || (own != null && !field.getType().isPrimitive() && !PlainClass.isKept(field));
            var inner =
                    new Template(takesOwn ? own : field.get(like), takesOwn && Modifier.isFinal(field.getModifiers()));
            field.set(made, valueOf(target, data, inner));
        }
        return made;
    }

    /** A superclass cannot stand in for a class that is gone, whose own fields would be lost. */
    private PlainClass plainClassFor(Data.Layout old, Class<?> type) throws NotKeepable {
        if (DataTypes.isOfJdk(type)
                || type.isEnum()
                || Modifier.isAbstract(type.getModifiers())
                || old.hierarchy().indexOf(type.getName()) > 0) {
            throw misfit("a " + old.type(), DeclaredType.of(type));
        }
        return types.plain(type);
    }

    private static List<Target> targetsOf(Conversion conversion, PlainClass plain) {
        List<Target> targets = new ArrayList<>();
        for (Field field : plain.fields()) {
            String name = plain.layout().fields().get(targets.size());
            int source = PlainClass.isKept(field) ? conversion.from().fields().indexOf(name) : -1;
            targets.add(new Target(field, name, conversion.declared().ofField(field, plain.type()), source));
        }
        return targets;
    }

    private static @Nullable Object zeroOf(Class<?> type) {
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
    }

    private @Nullable Object valueOf(Target target, Data.Composite data, Template template) throws NotKeepable {
        Data old = target.source() < 0 ? null : data.fields().get(target.source());
        try {
            return old == null ? template.value() : write(old, target.type(), template);
        } catch (NotKeepable e) {
            throw e.in("." + target.name());
        }
    }

    private Object makeArray(Data data, DeclaredType declared) throws NotKeepable {
        Class<?> raw = declared.raw();
        if (data instanceof Data.Primitives old && (raw.isInstance(old.array()) || !raw.isArray())) {
            return StateEncoder.copyOf(old.array());
        }
        List<Data> elements = data instanceof Data.Primitives old
                ? IntStream.range(0, Array.getLength(old.array()))
                        .<Data>mapToObj(i -> new Data.Value(Array.get(old.array(), i)))
                        .toList()
                : ((Data.Elements) data).elements();
        Class<?> type = data instanceof Data.Elements old ? classFor(old.type(), declared) : raw;
        if (!type.isArray()) {
            throw misfit("an array", declared);
        }
        List<@Nullable Object> values = writeAll(elements, declared.component(type), declared.component(type));
        Object array = Array.newInstance(type.getComponentType(), values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    /** The new code's own container is filled where it is to stay, as others may refer to it already. */
    @SuppressWarnings("unchecked") // A comparator that does not fit the items fails when they are added.
    private Object makeContainer(Data.Container data, DeclaredType declared, Template template)
            throws NotKeepable, ReflectiveOperationException {
        Object own =
                template.value() instanceof Collection || template.value() instanceof Map ? template.value() : null;
        JdkContainers.Shape shape = shapeFor(data.shape(), declared, own, template.stays());
        List<@Nullable Object> items =
                writeAll(data.items(), declared.argument(0), declared.argument(shape.isMap() ? 1 : 0));
        if (own != null && template.stays() && shape.isModifiable() && refilled.add(own)) {
            JdkContainers.fill(own, items);
            return own;
        }
        // It may be a view of a field that has been filled before it.
        if (own != null
                && template.stays()
                && !shape.isModifiable()
                && JdkContainers.itemsOf(own).equals(items)) {
            return own;
        }
        Object order = data.order() != null
                ? write(data.order(), Comparator.class)
                : own == null ? null : JdkContainers.comparatorOf(own);
        if (order == null && data.order() == null) {
            throw new NotKeepable("was sorted by a comparator, and the new code's initial value has none there.");
        }
        Object container =
                JdkContainers.make(shape, (Comparator<Object>) order, classFor(shape.enumType(), declared.argument(0)));
        JdkContainers.fill(container, items);
        return JdkContainers.wrap(shape, container);
    }

    /** The old shape, unless the new code has settled on another: by a container that stays, or by the declared type. */
    private static JdkContainers.Shape shapeFor(
            JdkContainers.Shape old, DeclaredType declared, @Nullable Object own, boolean stays) throws NotKeepable {
        if (declared.raw().isAssignableFrom(old.type()) && (own == null || !stays)) {
            return old;
        }
        JdkContainers.Shape shape = own != null
                ? JdkContainers.shapeOf(own)
                : JdkContainers.canMake(declared.raw()) ? old.as(declared.raw()) : null;
        if (shape == null || shape.isMap() != old.isMap()) {
            throw misfit("a " + old.backing().getName(), declared);
        }
        return shape;
    }

    private List<@Nullable Object> writeAll(List<Data> items, DeclaredType even, DeclaredType odd) throws NotKeepable {
        List<@Nullable Object> values = new ArrayList<>(items.size());
        try {
            for (Data item : items) {
                values.add(write(item, values.size() % 2 == 0 ? even : odd, Template.NONE));
            }
        } catch (NotKeepable e) {
            throw e.in("[]");
        }
        return values;
    }

    private static NotKeepable misfit(String old, DeclaredType declared) {
        return new NotKeepable(
                "holds " + old + " that does not fit " + declared.raw().getTypeName()
                        + ". Give it a new name, and read the old value with kept(key, OldShape.class).");
    }
}
