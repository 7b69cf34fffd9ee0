package dev.lamella.core.operator.console;

import dev.lamella.core.facility.command.CommandIndex;
import dev.lamella.core.facility.command.Words;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.config.Secrets;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Masks the part of a console line that may be a secret setting or argument, even where the line has a typo. */
final class SecretLines {
    private static final int VALUE = 3;

    private SecretLines() {}

    static String mask(String line, CommandIndex commands, ModQueries mods) {
        List<String> words = words(line);
        if (words.isEmpty()) {
            return line;
        }
        boolean config = Text.fold(words.get(0)).matches("(lamella:)?" + BuiltInCommand.CONFIG.word());
        int name = commands.nameLength(words);
        if (!config && commands.takesSecret(words)) {
            int shown = Math.max(1, name);
            return shown < words.size() ? Text.words(words.subList(0, shown)) + " " + SecretValues.MASK : line;
        }
        if (!config && name > 0) {
            return line;
        }
        LinkedMod mod = words.size() < VALUE ? null : mods.loaded().get(words.get(1));
        ModSettings.Echo echo = config && mod != null ? echo(mods, mod.name(), words.get(2)) : null;
        if (echo != null && !echo.takesSecrets()) {
            return line;
        }
        if (echo != null && !echo.key().equals(words.get(2))) {
            return Text.words(words.subList(0, 2)) + " " + echo.key()
                    + (words.size() > VALUE ? " " + SecretValues.MASK : "");
        }
        // Behind a misspelt command, a mod's name suggests that config was meant.
        int shown = config || mod != null ? Math.min(VALUE, words.size()) : words.size();
        for (int i = 0; i < shown; i++) {
            String[] parts = words.get(i).split("[=:\\s]", 2);
            boolean secretName = Secrets.isSecretName(parts[0]) && (mod == null || i != 1);
            if (parts.length == 2 && !parts[1].isEmpty() && (secretName || (mod != null && i == 2))) {
                return (Text.words(words.subList(0, i)) + " " + parts[0] + " " + SecretValues.MASK).strip();
            }
            shown = secretName ? i + 1 : shown;
        }
        return shown == words.size() ? line : Text.words(words.subList(0, shown)) + " " + SecretValues.MASK;
    }

    private static ModSettings.@Nullable Echo echo(ModQueries mods, String mod, String key) {
        try {
            return mods.settings(mod).echo(key);
        } catch (Rejection justUnloaded) {
            return null;
        }
    }

    private static List<String> words(String line) {
        try {
            return Words.of(line);
        } catch (BadInput e) {
            return List.of(line.strip().split("\\s+", Words.LONGEST_LINE));
        }
    }
}
