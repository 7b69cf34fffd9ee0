package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The stored list of the installs that have not passed their probation yet, the oldest first. */
public final class UnprovenInstalls {
    private static final String INSTALL = "install";
    private static final String UNSTARTED = "unstarted";

    /** What an install has done to one mod. */
    public enum Effect {
        /** It has kept an earlier version. */
        UPDATED,
        /** It has also raised the data's version. */
        MIGRATED,
        ADDED,
        /** By {@code apply --prune}, which keeps the version that it removes. */
        REMOVED,
        /** What it has replaced was the same, or is not worth coming back to. */
        REINSTALLED
    }

    /** One mod of an install. The version is empty if it has none. */
    public record Item(String mod, String version, Effect effect) {
        public boolean hasEarlierVersion() {
            return effect == Effect.UPDATED || effect == Effect.MIGRATED || effect == Effect.REMOVED;
        }
    }

    /** One install. It is {@code unstarted} if it was made on a stopped home, which has not been started since. */
    public record Install(String id, boolean unstarted, List<Item> items) {
        /** Only such an install is stored, since no other can be rolled back. */
        public boolean hasEarlierVersion() {
            return items.stream().anyMatch(Item::hasEarlierVersion);
        }

        public List<String> mods() {
            return items.stream().map(Item::mod).toList();
        }
    }

    private UnprovenInstalls() {}

    /** A list that cannot be read counts as empty: its only use is to go back, and nothing should go back by mistake. */
    public static List<Install> read(Home home) {
        Path file = home.probationFile();
        List<Install> installs = new ArrayList<>();
        try {
            if (Files.exists(file)) {
                JsonLines.read(file, home.label(file), "The installs in it are not rolled back by themselves.", row -> {
                    if (row.get(0).equals(INSTALL)) {
                        installs.add(new Install(row.get(1), row.get(2).equals(UNSTARTED), new ArrayList<>()));
                    } else {
                        var effect = Effect.valueOf(row.get(0).toUpperCase(Locale.ROOT));
                        installs.get(installs.size() - 1).items().add(new Item(row.get(1), row.get(2), effect));
                    }
                });
            }
            return installs;
        } catch (BadInput e) {
            Log.CORE.warn("{}", e.getMessage());
        } catch (IOException e) {
            Log.CORE.warn("{} cannot be read: {}.", home.label(file), ErrorText.reason(e));
        }
        return List.of();
    }

    public static List<List<String>> rows(List<Install> installs) {
        return installs.stream()
                .flatMap(install -> Stream.concat(
                        Stream.of(List.of(INSTALL, install.id(), install.unstarted() ? UNSTARTED : "")),
                        install.items().stream()
                                .map(item -> List.of(Text.fold(item.effect().name()), item.mod(), item.version()))))
                .toList();
    }
}
