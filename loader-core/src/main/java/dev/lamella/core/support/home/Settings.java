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
        Map<String, String> logLevels,
        List<String> warnings) {
    static final String FILE = "lamella.json";

    private static final String TIMEOUT = "callbackTimeoutSeconds";
    private static final List<String> KEYS = List.of("modsPath", "platform", "locale", "world", TIMEOUT, "logLevels");
    private static final List<String> LEVELS = List.of("trace", "debug", "info", "warn", "error", "off");
    private static final double LONGEST_TIMEOUT = 86_400;

    static Settings read(Path file) throws BadInput {
        List<String> warnings = new ArrayList<>();
        Map<String, Object> object =
                Files.exists(file) || Files.isSymbolicLink(file) ? Json.object(file, FILE) : Map.of();
        var fields = new Fields(object, KEYS, FILE, "", warnings);
        return new Settings(
                modsPath(fields),
                platform(fields, Platform.SERVER),
                locale(fields),
                world(fields),
                timeout(fields),
                logLevels(fields),
                warnings);
    }

    private static List<String> modsPath(Fields fields) throws BadInput {
        Object value = fields.get("modsPath");
        List<String> folders = new ArrayList<>();
        for (Object folder : value instanceof List<?> list ? list : value == null ? List.of() : List.of(value)) {
            folders.add(fields.asText("modsPath", folder));
        }
        return folders;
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

    private static Duration timeout(Fields fields) throws BadInput {
        Object value = fields.get(TIMEOUT);
        if (value == null) {
            return Duration.ofSeconds(30);
        }
        double seconds = value instanceof Json.Numeral number ? Double.parseDouble(number.text()) : 0;
        if (seconds < 0.001 || seconds > LONGEST_TIMEOUT) {
            throw fields.expected(TIMEOUT, "a number, without quotes, above 0 and up to 86400", value);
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
