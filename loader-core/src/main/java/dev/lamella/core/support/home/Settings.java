package dev.lamella.core.support.home;

import dev.lamella.api.Platform;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of {@code lamella.json}, with the defaults filled in. */
public record Settings(
        List<String> modsPath,
        Platform platform,
        @Nullable String locale,
        @Nullable String world,
        Duration callbackTimeout,
        Duration probation,
        List<String> required,
        List<String> repositories,
        Map<String, String> logLevels,
        List<String> warnings) {
    static final String FILE = "lamella.json";

    private static final String TIMEOUT = "callbackTimeoutSeconds";
    private static final String PROBATION = "probationSeconds";
    private static final List<String> KEYS = List.of(
            "modsPath", "platform", "locale", "world", TIMEOUT, PROBATION, "required", "repositories", "logLevels");
    private static final List<String> LEVELS = List.of("trace", "debug", "info", "warn", "error", "off");
    private static final double LONGEST_TIMEOUT = 86_400;

    static Settings read(Path file) throws BadInput {
        List<String> warnings = new ArrayList<>();
        Map<String, Object> object =
                Files.exists(file) || Files.isSymbolicLink(file) ? Json.object(file, FILE) : Map.of();
        var fields = new Fields(object, KEYS, FILE, "", warnings);
        return new Settings(
                fields.textOrList("modsPath"),
                platform(fields, Platform.SERVER),
                locale(fields),
                world(fields),
                seconds(fields, TIMEOUT, 30, false),
                seconds(fields, PROBATION, 60, true),
                fields.textOrList("required").stream().distinct().toList(),
                fields.textOrList("repositories"),
                logLevels(fields),
                warnings);
    }

    /** The key {@code platform}, which a manifest has too. */
    public static Platform platform(Fields fields, Platform absent) throws BadInput {
        return fields.choice("platform", List.of("server", "client", "universal"), Platform.values(), absent);
    }

    private static @Nullable String locale(Fields fields) throws BadInput {
        String locale = fields.text("locale");
        if (locale != null && !locale.matches("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")) {
            throw fields.expected("locale", "a locale such as en_US", locale);
        }
        return locale;
    }

    private static @Nullable String world(Fields fields) throws BadInput {
        String world = fields.text("world");
        String fault = world == null ? null : FolderNames.fault(world);
        if (fault != null) {
            throw fields.wrong("world", "cannot be a folder's name: " + fault + ".");
        }
        return world;
    }

    private static Duration seconds(Fields fields, String key, int usual, boolean mayBeZero) throws BadInput {
        Object value = fields.get(key);
        if (value == null) {
            return Duration.ofSeconds(usual);
        }
        double seconds = value instanceof Json.Numeral number ? Double.parseDouble(number.text()) : -1;
        if (seconds < (mayBeZero ? 0 : 0.001) || seconds > LONGEST_TIMEOUT) {
            throw fields.expected(
                    key, "a number, without quotes, " + (mayBeZero ? "from 0" : "above 0 and") + " up to 86400", value);
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private static Map<String, String> logLevels(Fields fields) throws BadInput {
        Map<String, String> levels = new HashMap<>();
        for (Map.Entry<String, String> entry : fields.texts("logLevels").entrySet()) {
            String level = Fields.match(entry.getValue(), LEVELS);
            if (level == null) {
                throw fields.expected(
                        "logLevels." + entry.getKey(), "one of " + String.join(", ", LEVELS), entry.getValue());
            }
            levels.put(entry.getKey(), level);
        }
        return Map.copyOf(levels);
    }
}
