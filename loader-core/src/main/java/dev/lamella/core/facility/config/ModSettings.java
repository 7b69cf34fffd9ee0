package dev.lamella.core.facility.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Config;
import dev.lamella.api.DataType;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** The settings of one load of a mod: its file over its defaults, and the operator's live changes over both. */
public final class ModSettings {
    /** One setting as an operator may see it. Its source is {@code default}, {@code file} or {@code console}. */
    public record Row(String key, String source, String value) {}

    /** The mod's record of settings, and the defaults that it was made over. */
    private record Bound(Record settings, Defaults defaults) {}

    private interface Request<T> {
        T serve(Bound bound) throws BadInput;
    }

    private final Scope scope;
    private final SettingsFile file;
    private final List<Consumer<Object>> listeners = new CopyOnWriteArrayList<>();
    private volatile SettingsSources sources = SettingsSources.NONE;
    private volatile @Nullable Bound current;

    /** Whether the sources stand in for the file on disk, as they do during a roll-back. */
    private volatile boolean reverted;

    public ModSettings(Scope scope, Path modDir, Home home) {
        this.scope = scope;
        this.file = new SettingsFile(modDir, home);
    }

    /** Refuses a mod's file if it is there and is no JSON object. Only the mod's own record can judge the values. */
    public static void checkSyntax(Path modDir, Home home) throws BadInput {
        var file = new SettingsFile(modDir, home);
        if (Files.isDirectory(FileTrees.parent(file.path())) && FileTrees.isTaken(file.path())) {
            Json.object(file.path(), file.label());
        }
    }

    public boolean hasBeenRead() {
        return current != null;
    }

    /** What the settings are made from now. It takes no lock, which an abandoned callback may have. */
    public SettingsSources sources() {
        return sources;
    }

    /** Reads from earlier sources instead of the file, until {@link #followFile}. */
    public void revertTo(SettingsSources earlier) {
        sources = earlier;
        reverted = true;
    }

    /**
     * Takes over the live changes of the mod's earlier load, when the mod restarts without having been named in the
     * request.
     */
    public void inherit(SettingsSources earlier) {
        sources = earlier;
    }

    public void followFile() {
        reverted = false;
    }

    public synchronized <T extends Record> Config<T> read(DataType<?> type, T values) {
        var defaults = new Defaults(type, values);
        Bound before = current;
        if (before != null && !before.defaults().type().equals(type)) {
            throw new IllegalArgumentException(file.label() + " already holds a "
                    + before.defaults().type() + ". A mod has one record of settings.");
        }
        Binder.requireSupported(defaults.type(), "", new HashSet<>());
        List<String> warnings = new ArrayList<>();
        try {
            SettingsSources next = reverted && sources != SettingsSources.NONE
                    ? sources
                    : sources.withFile(Json.object(file.read(defaults, scope.logger()), file.label()), defaults);
            scope.secrets().addAll(Secrets.valuesIn(defaults));
            apply(bind(file.label(), next, defaults, warnings));
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        } finally {
            warnings.forEach(warning -> scope.logger().warn("{}", warning));
        }
        return new View<>();
    }

    /** Settings that the mod's record has accepted. */
    private record Draft(Bound bound, SettingsSources from) {}

    private void apply(Draft draft) {
        sources = draft.from();
        current = draft.bound();
    }

    private Draft bind(String source, SettingsSources from, Defaults defaults, List<String> warnings) throws BadInput {
        Map<String, Object> tree = from.tree(defaults);
        scope.secrets().addAll(Secrets.valuesIn(defaults.type(), tree, false));
        var placeholders = new Placeholders(FileTrees.parent(file.path()), from.placeholders);
        Object settings = new Binder(source, warnings, scope.secrets(), placeholders)
                .bind(defaults.type(), tree, defaults.values(), "");
        return new Draft(new Bound((Record) settings, defaults), from.withPlaceholders(placeholders.values()));
    }

    /** Runs as a call into the mod, whose record has code of its own. */
    private <T> T serve(Request<T> request) throws Rejection {
        Bound bound = current;
        if (bound == null) {
            throw new Rejection(scope.name(), Code.REFUSED, scope.name() + " has read no settings.");
        }
        ActiveCall call = scope.gate().enterAnyway();
        try {
            return request.serve(bound);
        } catch (BadInput e) {
            throw new Rejection(scope.name(), Code.REFUSED, scope.name() + ": " + e.getMessage());
        } finally {
            call.leave();
        }
    }

    private synchronized @Nullable Object unmasked() {
        Bound bound = Objects.requireNonNull(current);
        return ShownSettings.withPlaceholders(
                bound.defaults().top(),
                SettingsTree.of(bound.settings()),
                sources.tree(bound.defaults()),
                bound.defaults().tree());
    }

    public List<Row> list() throws Rejection {
        return serve(bound -> {
            Key top = bound.defaults().top();
            Object shown = ShownSettings.masked(top, unmasked());
            SettingsSources from = sources;
            Map<String, Object> tree = from.tree(bound.defaults());
            return ShownSettings.leaves(top, shown)
                    .map(key -> new Row(key.name(), from.sourceOf(key, tree), Json.write(key.in(shown))))
                    .toList();
        });
    }

    public String show(String name) throws Rejection {
        return serve(bound -> {
            Object all = unmasked();
            Key key = Key.parse(bound.defaults().type(), name, all);
            requireEntry(key, all);
            return Json.writeIndented(ShownSettings.masked(key, key.in(all)));
        });
    }

    /** All that a key can be, if it is an enum or a flag. */
    public List<String> choices(String name) throws Rejection {
        return serve(bound -> Scalars.choices(
                Key.parse(bound.defaults().type(), name, unmasked()).type()));
    }

    private static void requireEntry(Key key, @Nullable Object tree) throws BadInput {
        if (key.last().component() == null && key.in(tree) == null) {
            throw new BadInput("there is no entry " + Text.quote(key.name()) + ".");
        }
    }

    /** The key that a word names, as it may be echoed, and whether what is typed for it can be a secret. */
    public record Echo(String key, boolean takesSecrets) {}

    /** Tells how a line with that key may be echoed. It calls none of the mod's code. */
    public Echo echo(String name) {
        Bound bound = current;
        try {
            Key key = bound == null ? null : Key.parse(bound.defaults().type(), name, null);
            return key == null
                    ? new Echo(name, true)
                    : new Echo(key.name().contains(SecretValues.MASK) ? key.name() : name, key.takesSecrets());
        } catch (BadInput unknownKey) {
            return new Echo(name, true);
        }
    }

    /**
     * A setting that has been changed.
     *
     * @param value as an operator may see it; {@code null} if it is not set, or the change waits for a reload
     * @param file what messages call the mod's file
     */
    public record Change(
            String key, boolean isLive, @Nullable String value, String file) {}

    /** Sets a key to what was typed, or removes the key if {@code typed} is {@code null}. The change is atomic. */
    public Change change(String name, @Nullable String typed, boolean save) throws Rejection {
        return change(name, key -> typed == null ? null : key.typed(typed), save);
    }

    private Change change(String name, Function<Key, @Nullable Object> newValue, boolean save) throws Rejection {
        return serve(bound -> {
            Key key = Key.parse(bound.defaults().type(), name, unmasked());

            if (!key.isLive() && !save) {
                throw new BadInput(key.name() + " cannot change while the mod runs. Add --save or edit " + file.label()
                        + ", then run: reload " + Text.word(scope.name()));
            }
            Object json = newValue.apply(key);
            if (Placeholders.areIn(json)) {
                throw new BadInput("a placeholder can stand only in " + file.label() + ". For plain text, type $${.");
            }
            scope.secrets().addAll(Secrets.valuesIn(key.type(), json, key.isSecret()));
            Record changed = change(key, json, save);
            if (changed == null) {
                return new Change(key.name(), false, null, file.label());
            }
            tellListeners(changed);
            Object value = key.in(unmasked());
            return new Change(
                    key.name(),
                    true,
                    value == null ? null : Json.write(ShownSettings.masked(key, value)),
                    file.label());
        });
    }

    /** Returns the new settings, if the key is live. */
    private synchronized @Nullable Record change(Key key, @Nullable Object json, boolean save) throws BadInput {
        Defaults defaults = Objects.requireNonNull(current).defaults();
        List<SettingsTree.Edit> edits = SettingsTree.edits(key, json);
        byte[] bytes = save ? onDisk(defaults) : null;
        if (json == null && (bytes == null || key.in(Json.object(bytes, file.label())) == null)) {
            requireEntry(key, unmasked());
        }
        if (json == null && key.last().component() == null && key.isUnion() && key.in(defaults.tree()) != null) {
            throw new BadInput(key.name()
                    + " is a default entry that the mod always adds (@Union). It can only be given another value.");
        }
        Draft live = key.isLive()
                ? bind("after this change", sources.withChanges(edits, save, defaults), defaults, new ArrayList<>())
                : null;
        if (bytes != null) {
            String text = file.edited(bytes, edits, defaults);
            // The next load must accept the file, with whatever else has been edited in it.
            bind(
                    file.label() + " after this change",
                    SettingsSources.NONE.withFile(Json.object(text.getBytes(UTF_8), file.label()), defaults),
                    defaults,
                    new ArrayList<>());
            file.write(text);
        }
        if (live == null) {
            return null;
        }
        apply(live);
        return live.bound().settings();
    }

    private byte[] onDisk(Defaults defaults) throws BadInput {
        try {
            return file.read(defaults, scope.logger());
        } catch (UncheckedIOException e) {
            throw new BadInput(String.valueOf(e.getMessage()));
        }
    }

    /** Applies the edits of live keys in the file, and logs the edits that it cannot apply. */
    public void followEdits() {
        if (current == null || !Files.exists(file.path())) {
            return;
        }
        try {
            serve(bound -> takeLiveEdits(bound.defaults())).ifPresent(this::tellListeners);
        } catch (Rejection e) {
            scope.logLifecycle(Level.WARN, e.first().message() + " The settings stay as they were.");
        }
    }

    private synchronized Optional<Record> takeLiveEdits(Defaults defaults) throws BadInput {
        Map<String, Object> json = Json.object(file.path(), file.label());
        List<String> warnings = new ArrayList<>();
        bind(file.label(), SettingsSources.NONE.withFile(json, defaults), defaults, warnings);
        // A key that has just been misspelt would otherwise send the real one back to its default.
        List<String> known = new ArrayList<>();
        bind(file.label(), sources, defaults, known);
        warnings.removeAll(known);
        if (!warnings.isEmpty()) {
            throw new BadInput(Fields.asError(warnings.get(0)));
        }
        Map<Boolean, List<SettingsTree.Edit>> edits = sources.editsIn(json, defaults).stream()
                .collect(Collectors.partitioningBy(edit -> edit.key().isLive()));
        List<SettingsTree.Edit> live = Objects.requireNonNull(edits.get(true));
        List<SettingsTree.Edit> later = Objects.requireNonNull(edits.get(false));
        if (!later.isEmpty()) {
            scope.logger().warn("The edit of {} takes effect with: reload {}", names(later), Text.word(scope.name()));
        }
        if (live.isEmpty()) {
            return Optional.empty();
        }
        Draft draft = bind(
                file.label() + ", with the console's changes and the keys that wait for a reload",
                sources.withEdits(live, defaults),
                defaults,
                new ArrayList<>());
        apply(draft);
        scope.logger().info("Took in the edit of {}", names(live));
        return Optional.of(draft.bound().settings());
    }

    private static String names(List<SettingsTree.Edit> edits) {
        return Text.printable(
                Text.list(edits.stream().map(edit -> edit.key().name()).toList()));
    }

    private void tellListeners(Record settings) {
        listeners.forEach(listener -> scope.tell("A listener of the settings", listener, settings));
    }

    @SuppressWarnings("unchecked") // All views are of the one record class that read() admits.
    private final class View<T extends Record> implements Config<T> {
        @Override
        public T get() {
            return (T) Objects.requireNonNull(current).settings();
        }

        @Override
        public void set(String key, @Nullable Object value) {
            changeFromCode(key, value, false);
        }

        @Override
        public void save(String key, @Nullable Object value) {
            changeFromCode(key, value, true);
        }

        private void changeFromCode(String key, @Nullable Object value, boolean save) {
            if (scope.isGone()) {
                throw new IllegalStateException(scope.name() + " cannot change a setting: it has been unloaded.");
            }
            try {
                change(key, unused -> SettingsTree.of(value), save);
            } catch (Rejection e) {
                throw new IllegalArgumentException(e.first().message());
            }
        }

        @Override
        public Registration onChange(Consumer<? super T> listener) {
            Objects.requireNonNull(listener, "listener");
            Consumer<Object> untyped = settings -> listener.accept((T) settings);
            return scope.add(new CollectionRegistration<>(scope, "listener of the settings", listeners, untyped));
        }
    }
}
