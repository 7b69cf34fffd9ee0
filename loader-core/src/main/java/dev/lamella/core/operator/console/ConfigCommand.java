package dev.lamella.core.operator.console;

import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Table;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Implements the {@code config} command. */
final class ConfigCommand {
    private ConfigCommand() {}

    static Reply reply(ModQueries mods, BuiltInCommand.ConfigArgs args) throws Rejection, Action.Misuse {
        boolean changes = args.unset() || args.value().isPresent();
        if (args.unset() && (args.key().isEmpty() || args.value().isPresent())) {
            throw new Action.Misuse("needs a key and no value with --unset.");
        }
        if (args.save() && !changes) {
            throw new Action.Misuse("needs a key and its value with --save.");
        }
        ModSettings settings = mods.settings(args.mod());
        if (args.key().isEmpty()) {
            return table(settings.list());
        }
        String key = args.key().get();
        return Reply.of(
                changes
                        ? text(settings.change(key, args.value().orElse(null), args.save()), args)
                        : settings.show(key));
    }

    private static String text(ModSettings.Change change, BuiltInCommand.ConfigArgs args) {
        if (!change.isLive()) {
            return "Saved " + change.key() + " in " + change.file() + ". It takes effect with: reload "
                    + Text.word(args.mod());
        }
        return change.key() + " is " + Objects.requireNonNullElse(change.value(), "not set")
                + (args.save()
                        ? ", and saved in " + change.file() + "."
                        : " until " + args.mod() + " itself is loaded anew.");
    }

    private static Reply table(List<ModSettings.Row> rows) {
        var table = new Table().row("KEY", "FROM", "VALUE");
        List<Map<String, String>> data = new ArrayList<>();
        for (ModSettings.Row row : rows) {
            table.row(row.key(), row.source(), row.value());
            data.add(new TreeMap<>(Map.of("key", row.key(), "source", row.source(), "value", row.value())));
        }
        return new Reply(List.of(), table.text(), Map.of("settings", data));
    }

    static List<String> values(ModQueries mods, String mod, String key) {
        try {
            return mods.settings(mod).choices(key);
        } catch (Rejection noSuchSetting) {
            return List.of();
        }
    }

    static List<String> keys(ModQueries mods, String mod) {
        try {
            return mods.settings(mod).list().stream().map(ModSettings.Row::key).toList();
        } catch (Rejection noSettings) {
            return List.of();
        }
    }
}
