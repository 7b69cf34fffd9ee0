package dev.lamella.core.facility.keep;

import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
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

/**
 * Makes objects of the new code from {@link Data}. Each value is made for a declared type, and from a template: what the
 * new code has put in that place itself, which supplies new fields and comparators. No value is rounded or dropped.
 */
final class DataWriter {
    private final DataTypes types = new DataTypes();
    private final ClassLoader loader;
    private final IdentityHashMap<Data, Object> done = new IdentityHashMap<>();
    private final Set<Object> refilled = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Optional<Class<?>>> classes = new HashMap<>();
    private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();

    DataWriter(ClassLoader loader) {
        this.loader = loader;
    }

    /** Gives the data in the class of {@code initial}, which is itself filled where it can be. */
    Object writeOver(Data data, Object initial) throws NotData {
        Class<?> type = initial instanceof Enum<?> constant ? constant.getDeclaringClass() : initial.getClass();
        if (data instanceof Data.Composite composite && !type.isRecord() && isPlain(type) && !done.containsKey(data)) {
            setFields(initial, composite, initial);
            done.put(data, initial);
            return initial;
        }
        // A caller knows one of the JDK's nameless classes, such as that of List.of, only by its interface.
        Class<?> declared = Stream.of(List.class, Set.class, Map.class, Path.class, ZoneId.class)
                .filter(known -> known.isAssignableFrom(type) && !JdkContainers.canMake(type))
                .findFirst()
                .<Class<?>>map(known -> initial instanceof EnumSet ? EnumSet.class : known)
                .orElse(type);
        return Objects.requireNonNull(write(data, declared, initial));
    }

    @Nullable
    Object write(Data data, Type declared, @Nullable Object template) throws NotData {
        Class<?> raw = GenericTypes.raw(declared);
        Object value = done.get(data);
        if (value == null) {
            try {
                value = make(data, declared, raw, template);
            } catch (ReflectiveOperationException | RuntimeException e) {
                Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
                throw new NotData("the new code does not accept: " + ErrorText.describe(Objects.requireNonNull(cause)));
            }
            if (value != null && !(data instanceof Data.Value) && !(data instanceof Data.Constant)) {
                done.put(data, value);
            }
        }
        if (value == null ? raw.isPrimitive() : !GenericTypes.boxed(raw).isInstance(value)) {
            throw misfit(value == null ? "null" : "a " + value.getClass().getName(), declared);
        }
        return value;
    }

    private @Nullable Object make(Data data, Type declared, Class<?> raw, @Nullable Object template)
            throws NotData, ReflectiveOperationException {
        if (data instanceof Data.Value plain && plain.value() == null && raw != Optional.class) {
            return null;
        }
        // A value may have become an atomic or an Optional, or have stopped being one.
        Class<?> wrapper = Wrappers.isWrapper(raw)
                ? raw
                : data instanceof Data.Wrapped old && raw.isAssignableFrom(old.type()) ? old.type() : null;
        Data content = data instanceof Data.Wrapped old ? old.content() : data;
        if (wrapper != null) {
            Object inner = template != null && template.getClass() == wrapper ? Wrappers.unwrap(template) : null;
            return Wrappers.wrap(wrapper, write(content, Wrappers.content(wrapper, declared), inner));
        }
        if (content != data) {
            return write(content, declared, template);
        }
        if (data instanceof Data.Value plain) {
            return plain.value() instanceof Number number ? convert(number, raw) : plain.value();
        }
        if (data instanceof Data.Constant constant) {
            return makeConstant(constant, classFor(constant.type(), declared));
        }
        if (data instanceof Data.Composite composite) {
            return makeComposite(composite, classFor(composite.type(), declared), template);
        }
        if (data instanceof Data.Container container) {
            return makeContainer(container, declared, template);
        }
        return makeArray(data, declared, raw);
    }

    /** The class of the old name, or if that is gone or no longer fits, the declared one: a class may be renamed. */
    private Class<?> classFor(String name, Type declared) {
        Class<?> raw = GenericTypes.raw(declared);
        return classes.computeIfAbsent(name, missing -> Optional.ofNullable(DataReader.find(name, loader)))
                .filter(raw::isAssignableFrom)
                .orElse(raw);
    }

    private static Object convert(Number number, Class<?> declared) throws NotData {
        Class<?> type = GenericTypes.boxed(declared);
        if (type.isInstance(number) || !Number.class.isAssignableFrom(type)) {
            return number;
        }
        if (number instanceof Float single && type == Double.class) {
            return single.doubleValue();
        }
        try {
            var exact = new BigDecimal(number.toString());
            Number converted = Stream.<Number>of(
                            exact,
                            exact.toBigInteger(),
                            exact.longValue(),
                            exact.intValue(),
                            exact.shortValue(),
                            exact.byteValue(),
                            exact.doubleValue(),
                            exact.floatValue())
                    .filter(type::isInstance)
                    .findFirst()
                    .orElse(number);
            if (new BigDecimal(converted.toString()).compareTo(exact) == 0) {
                return converted;
            }
        } catch (NumberFormatException notFinite) {
            // It fits only its own type.
        }
        throw misfit("a number", declared);
    }

    private static Object makeConstant(Data.Constant constant, Class<?> type) throws NotData {
        return Arrays.stream(type.isEnum() ? type.getEnumConstants() : new Object[0])
                .filter(known -> ((Enum<?>) known).name().equals(constant.name()))
                .findFirst()
                .orElseThrow(() -> misfit(constant.type() + "." + constant.name(), type));
    }

    private static boolean isPlain(Class<?> type) {
        return !DataTypes.isOfJdk(type) && !type.isEnum() && !Modifier.isAbstract(type.getModifiers());
    }

    private Object makeComposite(Data.Composite data, Class<?> type, @Nullable Object template)
            throws NotData, ReflectiveOperationException {
        if (!isPlain(type)) {
            throw misfit("a " + data.type(), type);
        }
        Object like = template != null && template.getClass() == type ? template : null;
        Constructor<?> constructor = constructorOf(type);
        if (!type.isRecord()) {
            Object made = constructor.newInstance();
            setFields(made, data, like);
            return made;
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Field field = Objects.requireNonNull(types.fields(type).get(component.getName()));
            Object byDefault = like != null ? field.get(like) : Array.get(Array.newInstance(field.getType(), 1), 0);
            values.add(valueOf(field, component.getName(), data, byDefault));
        }
        return constructor.newInstance(values.toArray());
    }

    /** The template may be a constant that others share, so only the top object is its own template. */
    private void setFields(Object object, Data.Composite data, @Nullable Object template) throws NotData {
        for (Map.Entry<String, Field> named : types.fields(object.getClass()).entrySet()) {
            Field field = named.getValue();
            try {
                Object own = field.get(object);
                boolean takesOwn = template == null
                        || (own != null && !field.getType().isPrimitive() && !DataTypes.travels(field));
                field.set(object, valueOf(field, named.getKey(), data, takesOwn ? own : field.get(template)));
            } catch (IllegalAccessException e) {
                throw DataTypes.notData(object.getClass());
            }
        }
    }

    private @Nullable Object valueOf(Field field, String name, Data.Composite data, @Nullable Object byDefault)
            throws NotData {
        Data old = DataTypes.travels(field) ? data.fields().get(name) : null;
        try {
            return old == null ? byDefault : write(old, field.getGenericType(), byDefault);
        } catch (NotData e) {
            throw e.in("." + name);
        }
    }

    /** A record's canonical constructor; else the one without parameters, or one that runs none, as serialization has. */
    private Constructor<?> constructorOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = constructors.get(type);
        if (constructor == null) {
            Class<?>[] parameters = Arrays.stream(type.isRecord() ? type.getRecordComponents() : new RecordComponent[0])
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new);
            try {
                constructor = type.getDeclaredConstructor(parameters);
            } catch (NoSuchMethodException e) {
                // By reflection, since javac warns of this class without a way to say that it is meant.
                Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
                constructor = (Constructor<?>) factory.getMethod(
                                "newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                type,
                                Object.class.getConstructor());
            }
            ModLayer.openToRuntime(type);
            constructor.setAccessible(true);
            constructors.put(type, constructor);
        }
        return constructor;
    }

    private Object makeArray(Data data, Type declared, Class<?> raw) throws NotData {
        if (data instanceof Data.Primitives old && (raw.isInstance(old.array()) || !raw.isArray())) {
            return DataReader.copyOf(old.array());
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
        Type component = GenericTypes.component(type == raw ? declared : type);
        List<@Nullable Object> values = writeAll(elements, component, component);
        Object array = Array.newInstance(type.getComponentType(), values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    /** The new code's own container is filled if it is of the right class, as others may refer to it already. */
    @SuppressWarnings("unchecked") // A comparator that does not fit the items fails when they are added.
    private Object makeContainer(Data.Container data, Type declared, @Nullable Object template)
            throws NotData, ReflectiveOperationException {
        JdkContainers.Shape shape = shapeFor(data.shape(), declared, template);
        Class<?> ofEnum = classFor(shape.enumType(), GenericTypes.argument(declared, 0));
        Type first = GenericTypes.argument(declared, 0);
        List<@Nullable Object> items =
                writeAll(data.items(), first, shape.isMap() ? GenericTypes.argument(declared, 1) : first);
        boolean alike = template != null && template.getClass() == shape.type();
        if (template != null && alike && shape.view() == JdkContainers.View.UNMODIFIABLE) {
            // It may be a view of a field that has been filled before it.
            if (JdkContainers.itemsOf(template).equals(items)) {
                return template;
            }
        } else if (template != null && alike && isRefillable(shape) && refilled.add(template)) {
            JdkContainers.fill(template, items);
            return template;
        }
        Object order = data.order() != null
                ? write(data.order(), Comparator.class, null)
                : template == null ? null : JdkContainers.comparatorOf(template);
        if (order == null && data.order() == null) {
            throw new NotData("was sorted by a comparator, and the new code's initial value has none there.");
        }
        Object container = JdkContainers.make(shape, (Comparator<Object>) order, ofEnum);
        JdkContainers.fill(container, items);
        return JdkContainers.wrap(shape, container);
    }

    private static boolean isRefillable(JdkContainers.Shape shape) {
        return shape.view() == JdkContainers.View.SYNCHRONIZED
                || shape.backing().isAssignableFrom(shape.type());
    }

    /** The old shape; where the declared type rules that out, the template's, or that of the declared class. */
    private static JdkContainers.Shape shapeFor(JdkContainers.Shape old, Type declared, @Nullable Object template)
            throws NotData {
        Class<?> raw = GenericTypes.raw(declared);
        if (raw.isAssignableFrom(old.type())) {
            return old;
        }
        JdkContainers.Shape shape = template instanceof Collection || template instanceof Map
                ? JdkContainers.shapeOf(template)
                : JdkContainers.canMake(raw) ? old.as(raw) : null;
        if (shape == null || shape.isMap() != old.isMap()) {
            throw misfit("a " + old.backing().getName(), declared);
        }
        return shape;
    }

    private List<@Nullable Object> writeAll(List<Data> items, Type even, Type odd) throws NotData {
        List<@Nullable Object> values = new ArrayList<>(items.size());
        try {
            for (Data item : items) {
                values.add(write(item, values.size() % 2 == 0 ? even : odd, null));
            }
        } catch (NotData e) {
            throw e.in("[]");
        }
        return values;
    }

    private static NotData misfit(String old, Type declared) {
        return new NotData("holds " + old + " that does not fit " + declared.getTypeName()
                + ". Give it a new name, and read the old value with kept(key, OldShape.class).");
    }
}
