package dev.lamella.core.facility.keep;

import dev.lamella.api.DataType;
import dev.lamella.core.support.text.ErrorText;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes objects of the new code from one key's {@link Data}, each for a declared type. No value is rounded or dropped.
 *
 * <p>It fills an object of the new code's {@code initial}, instead of making one, if the old object came from the same {@linkplain Places
 * place}, or if the place is {@code final}.
 */
final class StateDecoder {
    /** A field of the new class, with the index of its old value, or -1. */
    private record Target(Field field, String name, DataType<?> type, int source, boolean becameOptional) {}

    /** How the objects of one old class become objects of a declared type. */
    private record Conversion(DataType<?> declared, PlainClass to, List<Target> targets, boolean addsFields) {}

    private final DataTypes types;
    private final Map<Integer, Data.Origin> origins;
    private final Places places;
    private final Set<Object> filled = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Data.Layout, List<Conversion>> conversions = new IdentityHashMap<>();
    private @Nullable Object[] done = new Object[16];

    StateDecoder(DataTypes types, Map<Integer, Data.Origin> origins, Places places) {
        this.types = types;
        this.origins = origins;
        this.places = places;
    }

    /** Gives the data as an object of that class, which is {@code initial} itself where that can be filled. */
    @Nullable
    Object decode(Data data, Class<?> type) throws NotKeepable {
        return write(data.root(), DataType.of(type), places.at(""));
    }

    List<@Nullable Object> copiesOf(List<@Nullable Object> parts) throws NotKeepable {
        DataType<?> any = DataType.of(Object.class);
        return Arrays.asList(writeAll(parts.toArray(), any, any));
    }

    /** {@code here} is what the new code's {@code initial} has where the value goes. */
    private @Nullable Object write(@Nullable Object part, DataType<?> declared, Places.@Nullable Place here)
            throws NotKeepable {
        Object value = part instanceof Data.Node node && node.id() < done.length ? done[node.id()] : null;
        try {
            value = value != null ? value : make(part, declared, here);
        } catch (ReflectiveOperationException | RuntimeException e) {
            Throwable cause = e instanceof InvocationTargetException ? Objects.requireNonNull(e.getCause()) : e;
            throw new NotKeepable("the new code does not accept: " + ErrorText.describe(cause));
        }
        if (part instanceof Data.Node node) {
            done = node.id() < done.length ? done : Arrays.copyOf(done, 2 * node.id());
            done[node.id()] = value;
        }
        if (value == null ? declared.raw().isPrimitive() : !declared.boxed().isInstance(value)) {
            throw NotKeepable.misfit(
                    value == null ? "null" : "a " + value.getClass().getName(), declared.raw());
        }
        return value;
    }

    private @Nullable Object make(@Nullable Object part, DataType<?> declared, Places.@Nullable Place here)
            throws NotKeepable, ReflectiveOperationException {
        Class<?> raw = declared.raw();
        if (part == null || declared.boxed() == part.getClass()) {
            return part;
        }
        Data.Node node = part instanceof Data.Node known ? known : null;
        Data.Origin origin = node == null || origins.isEmpty() ? null : origins.get(node.id());
        Places.Place place = origin == null ? null : places.at(origin.path());
        if (origin != null && place != null && origin.object().refersTo(place.object())) {
            return place.object();
        }
        place = place != null ? place : here != null && here.isFinal() ? here : null;
        Places.Place own = place != null && filled.add(place.object()) ? place : null;
        Object ownObject = own == null ? null : own.object();

        // A value may have become an atomic or an Optional, or have stopped being one.
        Class<?> old = node != null && node.form() instanceof Data.Wrapped wrapped ? wrapped.type() : null;
        Class<?> wrapper = Wrappers.isWrapper(raw) ? raw : old != null && raw.isAssignableFrom(old) ? old : null;
        if (wrapper != null || old != null) {
            Object content = old == null ? part : Objects.requireNonNull(node).parts()[0];
            return wrapper == null
                    ? write(content, declared, null)
                    : Wrappers.wrap(wrapper, ownObject, write(content, Wrappers.content(wrapper, declared), null));
        } else if (part instanceof Data.Constant constant) {
            return types.constant(constant, declared.raw());
        } else if (node == null) {
            return part instanceof Number number && !raw.isInstance(part)
                    ? declared.exactly(number).orElse(number)
                    : part;
        } else if (node.form() instanceof Data.Layout layout) {
            return makeObject(conversionOf(layout, declared), node.parts(), own, here);
        } else if (node.form() instanceof Data.Container form) {
            return makeContainer(form, node.parts(), declared, own);
        }
        return makeArray(node, declared, ownObject);
    }

    private Conversion conversionOf(Data.Layout old, DataType<?> declared) throws NotKeepable {
        List<Conversion> known = conversions.computeIfAbsent(old, unused -> new ArrayList<>());
        for (Conversion conversion : known) {
            if (conversion.declared().equals(declared)) {
                return conversion;
            }
        }
        Class<?> type = types.classFor(old.type(), declared.raw());
        // A superclass cannot stand in for a class that is gone, whose own fields would be lost.
        if (DataTypes.isOfJdk(type)
                || type.isEnum()
                || Modifier.isAbstract(type.getModifiers())
                || old.hierarchy().indexOf(type.getName()) > 0) {
            throw NotKeepable.misfit("a " + old.type(), type);
        }
        PlainClass plain = types.plain(type);
        List<Target> targets = new ArrayList<>();
        for (Field field : plain.fields()) {
            String name = plain.layout().fields().get(targets.size());
            DataType<?> fieldType = declared.typeOfMember(type, field.getDeclaringClass(), field.getGenericType());
            targets.add(new Target(
                    field,
                    name,
                    fieldType,
                    old.fields().indexOf(name),
                    field.getType() == Optional.class && !old.optionals().contains(name)));
        }
        known.add(new Conversion(declared, plain, targets, targets.stream().anyMatch(target -> target.source() < 0)));
        return known.get(known.size() - 1);
    }

    private Object makeObject(
            Conversion conversion, @Nullable Object[] parts, Places.@Nullable Place own, Places.@Nullable Place here)
            throws NotKeepable, ReflectiveOperationException {
        PlainClass plain = conversion.to();
        boolean stays = own != null && own.object().getClass() == plain.type();
        Places.Place like = stays
                ? own
                : here != null && here.object().getClass() == plain.type()
                        ? new Places.Place(here.object(), false)
                        : null;
        if (plain.type().isRecord()) {
            return makeRecord(conversion, parts, like, stays);
        }
        boolean initialized = conversion.addsFields() || !plain.transients().isEmpty();
        Object made = like != null && stays
                ? like.object()
                : initialized ? plain.newInitialized() : plain.blank().newInstance();
        // A comparator that is code may look at the other fields, so its container is filled after them.
        for (int pass = 0; pass < (stays ? 2 : 1); pass++) {
            for (Target target : conversion.targets()) {
                boolean last = stays && target.source() >= 0 && isSortedByCode(parts[target.source()]);
                if (last == (pass == 1) && (target.source() >= 0 || (like != null && !stays))) {
                    target.field().set(made, valueOf(target, parts, like));
                }
            }
        }
        return made;
    }

    private static boolean isSortedByCode(@Nullable Object part) {
        return part instanceof Data.Node node && node.form() instanceof Data.Container form && form.order() != null;
    }

    private Object makeRecord(
            Conversion conversion, @Nullable Object[] parts, Places.@Nullable Place like, boolean stays)
            throws NotKeepable, ReflectiveOperationException {
        List<Target> targets = conversion.targets();
        @Nullable Object[] values = new Object[targets.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(targets.get(i), parts, like);
        }
        if (like != null && stays && differsAt(like.object(), targets, values, true) < 0) {
            return like.object();
        }
        Object made = conversion.to().blank().newInstance(values);
        int changed = differsAt(made, targets, values, false);
        if (changed >= 0) {
            throw NotKeepable.changedBy(conversion.to(), changed);
        }
        return made;
    }

    /** The first old field in which a record has another simple value or, with {@code objects}, another object; else -1. */
    private static int differsAt(Object record, List<Target> targets, @Nullable Object[] values, boolean objects)
            throws IllegalAccessException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            Object taken = targets.get(i).field().get(record);
            if (taken != value
                    && targets.get(i).source() >= 0
                    && ((value != null && DataTypes.isValue(value)) ? !value.equals(taken) : objects)) {
                return i;
            }
        }
        return -1;
    }

    /** A field that is new gets what {@code like} has there, or else zero. */
    private @Nullable Object valueOf(Target target, @Nullable Object[] parts, Places.@Nullable Place like)
            throws NotKeepable, IllegalAccessException {
        Object own = like == null ? null : target.field().get(like.object());
        if (target.source() < 0) {
            return own == null && target.type().raw().isPrimitive()
                    ? Array.get(Array.newInstance(target.type().raw(), 1), 0)
                    : own;
        }
        try {
            if (parts[target.source()] == null && target.becameOptional()) {
                return Optional.empty();
            }
            boolean isFinal = like != null
                    && like.isFinal()
                    && Modifier.isFinal(target.field().getModifiers());
            return write(parts[target.source()], target.type(), own == null ? null : new Places.Place(own, isFinal));
        } catch (NotKeepable e) {
            throw e.in("." + target.name());
        }
    }

    private Object makeArray(Data.Node node, DataType<?> declared, @Nullable Object own) throws NotKeepable {
        Class<?> type =
                node.form() instanceof Data.Elements old ? types.classFor(old.type(), declared.raw()) : declared.raw();
        @Nullable Object[] parts = node.parts();
        if (node.form() instanceof Data.Primitives old) {
            if (type.isInstance(old.array())) {
                return StateEncoder.copyOf(old.array(), own);
            }
            parts = new Object[Array.getLength(old.array())];
            Arrays.setAll(parts, i -> Array.get(old.array(), i));
        }
        if (!type.isArray()) {
            throw NotKeepable.misfit("an array", type);
        }
        DataType<?> element = (type == declared.raw() ? declared : DataType.of(type)).argument(0);
        @Nullable Object[] values = writeAll(parts, element, element);
        boolean stays = own != null && own.getClass() == type && Array.getLength(own) == values.length;
        Object array = own != null && stays ? own : Array.newInstance(type.getComponentType(), values.length);
        for (int i = 0; i < values.length; i++) {
            Array.set(array, i, values[i]);
        }
        return array;
    }

    /** It keeps its class, unless the new code has settled on another, by a {@code final} container or by the declared type. */
    private Object makeContainer(
            Data.Container form, @Nullable Object[] parts, DataType<?> declared, Places.@Nullable Place own)
            throws NotKeepable, ReflectiveOperationException {
        boolean fits = declared.raw().isAssignableFrom(form.type());
        boolean stays = own != null
                && JdkContainers.canMake(own.object().getClass())
                && (own.isFinal() || !fits || form.type().isInstance(own.object()));
        Class<?> type = own != null && stays ? own.object().getClass() : fits ? form.type() : declared.raw();
        if (Map.class.isAssignableFrom(type) != form.isMap() || !(fits || JdkContainers.canMake(type))) {
            throw NotKeepable.misfit("a " + form.type().getName(), declared.raw());
        }
        boolean byCode = Objects.equals(form.order(), Data.Container.CODE);
        Object order = byCode ? null : write(form.order(), DataType.of(Comparator.class), null);
        @Nullable Object[] items = writeAll(parts, declared.argument(0), declared.argument(form.isMap() ? 1 : 0));
        if (own != null && stays) {
            return JdkContainers.fill(own.object(), items);
        } else if (byCode) {
            throw new NotKeepable("was sorted by a comparator, and the new code's initial value has none there.");
        } else if (type.isInterface()) {
            return JdkContainers.immutable(type, items);
        }
        Class<?> keys = form.enumType().isEmpty()
                ? declared.argument(0).raw()
                : types.classFor(form.enumType(), declared.argument(0).raw());
        return JdkContainers.fill(JdkContainers.make(type, form, order, keys), items);
    }

    private @Nullable Object[] writeAll(@Nullable Object[] parts, DataType<?> even, DataType<?> odd)
            throws NotKeepable {
        @Nullable Object[] values = new Object[parts.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = write(parts[i], i % 2 == 0 ? even : odd, null);
            }
        } catch (NotKeepable e) {
            throw e.in("[]");
        }
        return values;
    }
}
