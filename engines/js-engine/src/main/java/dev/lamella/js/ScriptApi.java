package dev.lamella.js;

import dev.lamella.api.Commands;
import dev.lamella.api.Config;
import dev.lamella.api.DataRecord;
import dev.lamella.api.DataType;
import dev.lamella.api.ModContext;
import dev.lamella.api.NamedArgument;
import dev.lamella.api.RestOfLine;
import dev.lamella.api.TypedCommandHandler;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** The methods of the API that take a record in Java, and a plain object in a script. */
final class ScriptApi {
    private static final Pattern ARGUMENT = Pattern.compile("(--)?(.+?)(\\?|\\.\\.\\.)?");
    private static final Map<String, Class<?>> TYPES = Map.of(
            "string", String.class,
            "text", String.class,
            "int", Integer.class,
            "number", Double.class,
            "boolean", Boolean.class,
            "flag", boolean.class,
            "duration", Duration.class,
            "uuid", UUID.class);

    private final Realm realm;
    private final KeptData keptData;

    ScriptApi(Realm realm) {
        this.realm = realm;
        this.keptData = new KeptData(realm);
    }

    KeptData keptData() {
        return keptData;
    }

    /** The result of a call that is one of these; empty for any other. */
    Optional<Object> call(@Nullable Object target, String method, Value[] args) {
        if (target instanceof ModContext mod && method.equals("config") && args.length > 0 && isScripts(args[0])) {
            return Optional.of(config(mod, args));
        }
        if (realm.mod().equals(target) && method.equals("keep") && args.length == 2 && isScripts(args[1])) {
            return Optional.of(keptData.keep(realm.values().text(args[0]), args[1]));
        }
        if (target instanceof Commands commands
                && method.equals("register")
                && args.length == 4
                && isScripts(args[2])) {
            return Optional.of(register(commands, args));
        }
        return Optional.empty();
    }

    private static boolean isScripts(Value value) {
        return value.hasMembers() && !value.isString() && JavaObject.unwrap(value) == null;
    }

    private Value config(ModContext mod, Value[] args) {
        ScriptSettings.Typed<DataRecord> defaults =
                ScriptSettings.defaults(realm, args[0], args.length > 1 && !args[1].isNull() ? args[1] : null);
        var config = (Config<?>) Objects.requireNonNull(
                JavaCall.guarded(realm, () -> mod.config(defaults.type(), (DataRecord) defaults.value())));
        return realm.helper(
                "config",
                Realm.builtin(none -> realm.values().wrap(config.get())),
                Realm.builtin(record -> plain(JavaObject.unwrap(record[0]))),
                Realm.builtin(change -> change(
                        config, change[0].asString(), Conversion.copy(realm, change[1], 0), change[2].asBoolean())),
                Realm.builtin(listener -> realm.values()
                        .toScript(JavaCall.guarded(
                                realm,
                                () -> config.onChange(
                                        settings -> realm.run(() -> listener[0].execute(plain(settings))))))));
    }

    private @Nullable Object change(Config<?> config, String key, @Nullable Object value, boolean save) {
        return JavaCall.guarded(realm, () -> {
            if (save) {
                config.save(key, value);
            } else {
                config.set(key, value);
            }
            return null;
        });
    }

    private Object register(Commands commands, Value[] args) {
        if (!args[3].canExecute()) {
            throw realm.typeError("A command needs a function of its sender and its arguments");
        }
        DataType<DataRecord> type = DataType.recordOf(args[2].getMemberKeys().stream()
                .map(name -> argument(name, realm.values().text(args[2].getMember(name))))
                .toList());
        TypedCommandHandler<Record> handler =
                (sender, values) -> realm.<@Nullable String>run(() -> (String) realm.values()
                        .toJava(
                                Promises.await(
                                        realm,
                                        () -> args[3].execute(realm.values().toScript(sender), plain(values))),
                                String.class));
        String name = realm.values().text(args[0]);
        String help = realm.values().text(args[1]);
        return realm.values()
                .wrap(Objects.requireNonNull(
                        JavaCall.guarded(realm, () -> commands.register(name, help, type, handler))));
    }

    private DataType.Field argument(String name, String declared) {
        Matcher parts = ARGUMENT.matcher(declared);
        String word = parts.matches() ? parts.group(2) : "";
        DataType<?> type = word.contains("|")
                ? DataType.choiceOf(
                        Stream.of(word.split("\\|", -1)).map(String::strip).toList())
                : TYPES.containsKey(word) ? DataType.of(TYPES.get(word)) : null;
        boolean wrapped = type != null && (parts.group(1) != null || parts.group(3) != null);
        if (type == null || name.isEmpty() || (wrapped && type.raw().isPrimitive())) {
            throw realm.typeError("The argument " + name + " cannot be \"" + declared + "\". Use one of "
                    + String.join(", ", new TreeSet<>(TYPES.keySet()))
                    + " or choices such as a|b. All but a flag may end in ? or ..., or begin with --");
        }
        Set<Class<? extends Annotation>> marks = new HashSet<>();
        if (parts.group(1) != null) {
            marks.add(NamedArgument.class);
        }
        if (word.equals("text")) {
            marks.add(RestOfLine.class);
        }
        return new DataType.Field(
                name,
                wrapped ? DataType.containerOf("...".equals(parts.group(3)) ? List.class : Optional.class, type) : type,
                marks);
    }

    /** Settings or arguments as the script's own objects. */
    private @Nullable Object plain(@Nullable Object value) {
        if (value instanceof DataRecord record) {
            Value object = realm.helper("object");
            record.byName().forEach((name, inner) -> realm.helper("define", object, name, plain(inner)));
            return object;
        } else if (value instanceof Map<?, ?> map) {
            Value object = realm.helper("dictionary");
            map.forEach((key, inner) -> realm.helper("define", object, key.toString(), plain(inner)));
            return object;
        } else if (value instanceof List<?> items) {
            return realm.helper(
                    "arrayFrom",
                    ProxyArray.fromArray(items.stream().map(this::plain).toArray()));
        } else if (value instanceof Optional<?> optional) {
            return optional.isPresent() ? plain(optional.get()) : realm.helper("undefined");
        }
        return value instanceof BigDecimal number
                ? plain(number)
                : realm.values().toScript(value);
    }

    /** A whole number whose digits a script's number would change, such as the id of a chat channel, becomes a BigInt. */
    private @Nullable Object plain(BigDecimal number) {
        double nearest = number.doubleValue();
        if (Math.abs(nearest) < 0x1p53
                || Double.isInfinite(nearest)
                || number.stripTrailingZeros().scale() > 0) {
            return nearest;
        }
        // A default such as Number.MAX_VALUE is written with all the digits of its exact value.
        boolean keepsItsDigits = number.stripTrailingZeros().precision() <= 15
                || (Math.abs(nearest) > 0x1p64 && number.compareTo(new BigDecimal(nearest)) == 0);
        return keepsItsDigits ? (Object) nearest : realm.values().toScript(number.toBigInteger());
    }
}
