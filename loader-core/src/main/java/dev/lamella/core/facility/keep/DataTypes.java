package dev.lamella.core.facility.keep;

import dev.lamella.api.DataType;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Tells which classes are data, and finds them by name as one load of a mod sees them. It caches for one use, so it keeps no mod in memory. */
final class DataTypes {
    private static final Set<Class<?>> VALUES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Character.class,
            String.class,
            BigInteger.class,
            BigDecimal.class,
            URI.class,
            UUID.class,
            Locale.class,
            Currency.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            String.CASE_INSENSITIVE_ORDER.getClass(),
            Collections.reverseOrder().getClass());

    /**
     * The JDK types that are too general to be checked as declared types. The values that they hold are checked
     * instead.
     */
    private static final Set<Class<?>> GENERAL = Set.of(
            Object.class,
            Number.class,
            CharSequence.class,
            Comparable.class,
            Serializable.class,
            Record.class,
            Enum.class,
            Iterable.class,
            Comparator.class,
            Path.class);

    private final Map<Class<?>, PlainClass> plainClasses = new HashMap<>();
    private final Set<Class<?>> checked = new HashSet<>();
    private final Map<String, Optional<Class<?>>> named = new HashMap<>();
    /** The objects that a class has as its constants, for each class of which a copy has been checked. */
    private final Map<Class<?>, IdentityHashMap<Object, String>> constants = new HashMap<>();

    private final ClassLoader loader;

    DataTypes(ClassLoader loader) {
        this.loader = loader;
    }

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** Whether an object is of the JDK, cannot change and holds nothing of a mod. */
    static boolean isValue(Object value) {
        Class<?> type = value.getClass();
        return type.getClassLoader() == null
                && (type == String.class
                        || VALUES.contains(type)
                        || (isTime(type)
                                && value instanceof Serializable
                                && !(value instanceof Throwable)
                                && !type.isArray())
                        || (value instanceof Path path && path.getFileSystem() == FileSystems.getDefault()));
    }

    private static boolean isTime(Class<?> type) {
        String name = type.getPackageName();
        return name.startsWith("java.time") && !name.equals("java.time.format");
    }

    static NotKeepable notData(Class<?> type) {
        String what = type.isHidden() ? "a lambda" : "a " + type.getName();
        return new NotKeepable(
                "is " + what + ", and that is not data. Mark the field transient, or keep only its data.");
    }

    /** Refuses a declared type that cannot be data, whether or not anything holds a value of it yet. */
    void require(Type type) throws NotKeepable {
        require(DataType.ofGeneric(type, member -> {}));
    }

    private void require(DataType<?> type) throws NotKeepable {
        for (DataType<?> argument : type.arguments()) {
            require(argument);
        }
        Class<?> raw = type.raw();
        if (isOfJdk(raw) && !raw.isArray()) {
            requireOfJdk(raw);
        } else if (!raw.isEnum() && !raw.isArray() && checked.add(raw)) {
            requireOfMod(raw);
        }
    }

    private static void requireOfJdk(Class<?> type) throws NotKeepable {
        if (!(type.isPrimitive()
                || type.isEnum()
                || VALUES.contains(type)
                || GENERAL.contains(type)
                || isTime(type)
                || Wrappers.isWrapper(type)
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type))) {
            throw notData(type);
        }
    }

    private void requireOfMod(Class<?> type) throws NotKeepable {
        if (type.isInterface() && !type.isSealed()) {
            throw new NotKeepable("is of the interface " + type.getName()
                    + ", and a service is not data. Mark the field transient or, if it is data, seal the interface.");
        }
        for (Class<?> subtype : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0]) {
            require(subtype);
        }
        for (Field field : type.isInterface() ? List.<Field>of() : plain(type).fields()) {
            try {
                require(field.getGenericType());
            } catch (NotKeepable e) {
                throw e.in("." + field.getName());
            }
        }
    }

    PlainClass plain(Class<?> type) throws NotKeepable {
        PlainClass known = plainClasses.get(type);
        if (known == null) {
            if (!type.isHidden() || !type.isSynthetic()) {
                nameOf(type);
            }
            known = PlainClass.of(type);
            plainClasses.put(type, known);
        }
        return known;
    }

    /** Refuses an object that {@code initial} has not brought, if a copy of it would not behave as it does. */
    void requireCopyable(Object object, PlainClass type) throws NotKeepable, ReflectiveOperationException {
        if (!constants.containsKey(type.type())) {
            constants.put(type.type(), constantsOf(type.type()));
            if (!type.transients().isEmpty()) {
                type.newInitialized();
            }
        }
        IdentityHashMap<Object, String> known = constants.get(type.type());
        if (!known.isEmpty() && known.containsKey(object)) {
            throw new NotKeepable("is the constant " + known.get(object)
                    + ", and a copy would not equal it. Use an enum or a record.");
        }
        for (Field field : type.transients()) {
            Object value = field.getType().isPrimitive() ? null : field.get(object);
            if (value != null && type.constructor() == null) {
                throw new NotKeepable("is transient, and nothing would give it a value again. Give "
                                + type.type().getName() + " a constructor without parameters.")
                        .in("." + field.getName());
            } else if (value != null && followsOthers(value)) {
                throw new NotKeepable(
                                "is a view, a lambda or an inner object, and would not follow the fields of a copy. That works only"
                                        + " in an object that the initial value has brought. Make it a method.")
                        .in("." + field.getName());
            }
        }
    }

    private static IdentityHashMap<Object, String> constantsOf(Class<?> type) throws NoSuchMethodException {
        IdentityHashMap<Object, String> found = new IdentityHashMap<>();
        boolean byIdentity = type.getMethod("equals", Object.class).getDeclaringClass() == Object.class;
        for (Class<?> owner = type; byIdentity && owner != null; owner = owner.getEnclosingClass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())
                        && Modifier.isFinal(field.getModifiers())
                        && field.getType().isAssignableFrom(type)
                        && field.trySetAccessible()) {
                    found.put(PlainClass.get(field, null), owner.getSimpleName() + "." + field.getName());
                }
            }
        }
        return found;
    }

    static boolean followsOthers(Object value) {
        Class<?> type = value.getClass();
        if (isOfJdk(type) && (value instanceof Collection || value instanceof Map)) {
            return JdkContainers.ownTypeOf(value) == null;
        }
        return Stream.of(type.getDeclaredFields())
                .anyMatch(
                        field -> !Modifier.isStatic(field.getModifiers()) && (type.isHidden() || field.isSynthetic()));
    }

    /** An enum's constant is passed to the next load by its name, so it must have no state of its own. */
    Data.Constant describe(Enum<?> constant) throws NotKeepable {
        Class<?> type = constant.getDeclaringClass();
        for (Field field : isOfJdk(type) ? new Field[0] : type.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.TRANSIENT)) == 0) {
                throw new NotKeepable("is of the enum " + type.getName() + ", whose field " + field.getName()
                        + " would start anew. Make it final or transient, or keep its values in an EnumMap.");
            }
        }
        return new Data.Constant(nameOf(type), constant.name());
    }

    /** The next load finds a class by its name, so this load must too. A handle and another mod's own class fail here. */
    String nameOf(Class<?> type) throws NotKeepable {
        if (find(type.getName()).orElse(null) != type) {
            throw new NotKeepable("is a " + type.getName() + ", a class that this mod cannot name, such as a service's."
                    + " Mark the field transient, or keep only its data.");
        }
        return type.getName();
    }

    /** The class of the old name or, if that is gone or no longer fits, the declared one, since a class may be renamed. */
    Class<?> classFor(String name, Class<?> declared) {
        return find(name).filter(declared::isAssignableFrom).orElse(declared);
    }

    Object constant(Data.Constant old, Class<?> declared) throws NotKeepable {
        Class<?> type = classFor(old.type(), declared);
        for (Object known : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) known).name().equals(old.name())) {
                return known;
            }
        }
        throw NotKeepable.misfit(old.type() + "." + old.name(), type);
    }

    private Optional<Class<?>> find(String name) {
        return named.computeIfAbsent(name, unseen -> {
            try {
                return Optional.of(Class.forName(name, false, loader));
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                return Optional.empty();
            }
        });
    }
}
