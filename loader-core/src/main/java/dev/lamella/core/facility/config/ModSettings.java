package dev.lamella.core.facility.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Config;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of one load of a mod: its file over its defaults, and the operator's live changes over both. */
public final class ModSettings {
    private final Scope scope;
    private final Path modDir;
    private final Home home;

    private final List<Consumer<Object>> listeners = new CopyOnWriteArrayList<>();
    private volatile Saved saved = new Saved(null, Map.of());
    /** Whether the saved file stands in for the one on disk, as it does during a roll-back. */
    private volatile boolean reverted;

    private @Nullable Record defaults;
    private volatile @Nullable Object current;

    /** What a load's settings were made from at one moment. It holds nothing of a mod. */
    public static final class Saved {
        /** The file as it last gave settings. */
        private final byte @Nullable [] file;
        /** The JSON of each key that has been changed live, in the order of the changes. */
        private final Map<String, Object> changes;

        private Saved(byte @Nullable [] file, Map<String, Object> changes) {
            this.file = file;
            this.changes = changes;
        }
    }

    public ModSettings(Scope scope, Path modDir, Home home) {
        this.scope = scope;
        this.modDir = modDir;
        this.home = home;
    }

    private String label() {
        return home.label(fileIn(modDir));
    }

    private static Path fileIn(Path modDir) {
        return modDir.resolve("config").resolve("config.json");
    }

    /** Refuses a mod's file if it is there and is no JSON object. Only the mod's own record can judge the values. */
    public static void checkSyntax(Path modDir, Home home) throws BadInput {
        Path file = fileIn(modDir);
        if (Files.isDirectory(FileTrees.parent(file)) && FileTrees.isTaken(file)) {
            Json.object(file, home.label(file));
        }
    }

    public boolean hasBeenRead() {
        return current != null;
    }

    /** What the settings are made from now. It takes no lock, which an abandoned callback may have. */
    public Saved save() {
        return saved;
    }

    /** Reads from what was saved instead of the file, until {@link #followFile}. */
    public void revertTo(Saved earlier) {
        saved = earlier;
        reverted = true;
    }

    public void followFile() {
        reverted = false;
    }

    public synchronized <T extends Record> Config<T> read(T given) {
        if (defaults != null && defaults.getClass() != given.getClass()) {
            throw new IllegalArgumentException(label() + " already holds a "
                    + defaults.getClass().getName() + ". A mod has one record of settings.");
        }
        Binder.requireSupported(given.getClass(), "", new HashSet<>());
        List<String> warnings = new ArrayList<>();
        try {
            var binder = new Binder(label(), warnings, scope.secrets());
            Saved before = saved;
            byte[] bytes = reverted && before.file != null ? before.file : bytes(given);
            Map<String, Object> json = Json.object(bytes, label());
            scope.secrets().addAll(Secrets.valuesIn(given));
            scope.secrets().addAll(Secrets.valuesIn(given.getClass(), json, false));
            Object settings = binder.bind(given.getClass(), json, given, "");
            for (Map.Entry<String, Object> change : before.changes.entrySet()) {
                settings =
                        Key.parse(given.getClass(), change.getKey()).change(settings, given, change.getValue(), binder);
            }
            saved = new Saved(bytes, before.changes);
            defaults = given;
            current = settings;
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        } finally {
            warnings.forEach(warning -> scope.logger().warn("{}", warning));
        }
        return new View<>();
    }

    /** The file's bytes. If there is no file it is written with the defaults, for its owner alone if they have a secret. */
    private byte[] bytes(Record given) throws BadInput {
        Path file = fileIn(modDir);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            try {
                return Json.bytes(file);
            } catch (IOException e) {
                throw new UncheckedIOException(BadInput.unreadable(label(), e).getMessage(), e);
            }
        }
        String text = SettingsWriter.json(given) + "\n";
        boolean hasSecrets = Secrets.canHold(given.getClass(), false, new HashSet<>())
                || !text.strip().equals(SettingsWriter.shown(given, false));
        try {
            FileTrees.createFolder(FileTrees.parent(file));
            FileTrees.writeWhole(file, text, hasSecrets);
        } catch (IOException e) {
            scope.logger().warn("{} cannot be written, so the defaults apply: {}", label(), ErrorText.reason(e));
        }
        return text.getBytes(UTF_8);
    }

    /** Serves {@code config MOD [KEY [VALUE]]}; the words are those after the mod's name. */
    public Reply command(List<String> words) {
        Object settings = current;
        if (settings == null) {
            return failed(Code.REFUSED, scope.name() + " has read no settings.");
        }
        ActiveCall call = scope.gate().enterAnyway();
        try {
            if (words.isEmpty()) {
                return Reply.of(SettingsWriter.shown(settings, false));
            }
            Key key = Key.parse(settings.getClass(), words.get(0));
            return words.size() == 1
                    ? Reply.of(SettingsWriter.shown(key.in(settings), key.isSecret()))
                    : change(key, String.join(" ", words.subList(1, words.size())));
        } catch (BadInput e) {
            return failed(Code.REFUSED, scope.name() + ": " + e.getMessage());
        } finally {
            call.leave();
        }
    }

    /** Whether a key is one of this mod's settings, and nothing that is typed for it can be a secret. */
    public boolean isPlain(String key) {
        Object settings = current;
        try {
            return settings != null && !Key.parse(settings.getClass(), key).takesSecrets();
        } catch (BadInput unknownKey) {
            return false;
        }
    }

    private Reply change(Key key, String typed) {
        if (!key.isLive()) {
            return failed(
                    Code.REFUSED,
                    key.name() + " cannot change while " + scope.name() + " runs. Edit " + label()
                            + ", then run: reload " + Text.word(scope.name()));
        }
        Object settings;
        List<String> warnings = new ArrayList<>();
        synchronized (this) {
            Object json = key.typed(typed);
            scope.secrets().addAll(Secrets.valuesIn(key.type(), json, key.isSecret()));

            try {
                settings = key.change(
                        Objects.requireNonNull(current),
                        Objects.requireNonNull(defaults),
                        json,
                        new Binder(label(), warnings, scope.secrets()));
            } catch (BadInput e) {
                return failed(Code.REFUSED, e.getMessage());
            }
            current = settings;
            Map<String, Object> changes = new LinkedHashMap<>(saved.changes);
            changes.remove(key.name());
            changes.put(key.name(), json);
            saved = new Saved(saved.file, changes);
        }
        listeners.forEach(listener -> scope.tell("A listener of the settings", listener, settings));
        warnings.add(key.name() + " is " + SettingsWriter.shown(key.in(settings), key.isSecret()) + " until "
                + scope.name() + " is next loaded.");
        return Reply.of(String.join("\n", warnings));
    }

    private Reply failed(Code code, String message) {
        return Reply.failed(List.of(new Problem(scope.name(), code, message)));
    }

    @SuppressWarnings("unchecked") // All views are of the one record class that read() admits.
    private final class View<T extends Record> implements Config<T> {
        @Override
        public T get() {
            return (T) Objects.requireNonNull(current);
        }

        @Override
        public Registration onChange(Consumer<? super T> listener) {
            Objects.requireNonNull(listener, "listener");
            Consumer<Object> untyped = settings -> listener.accept((T) settings);
            return scope.add(new CollectionRegistration<>(scope, "listener of the settings", listeners, untyped));
        }
    }
}
