package dev.lamella.core.loading.manifest;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.Platform;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.home.Settings;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses and validates one {@code manifest.json}. */
public final class ManifestReader {
    private static final List<String> KEYS = List.of(
            "name",
            "entry",
            "type",
            "version",
            "platform",
            "passive",
            "loadingPhase",
            "author",
            "description",
            "extraInfo",
            "dependencies",
            "optionalDependencies",
            "conflicts",
            "loadBefore",
            "overlap",
            "dataVersion");
    private static final List<String> RELATION_KEYS = List.of("name", "version");
    private static final List<String> PHASES = List.of("preDefault", "default", "postDefault");

    private static final int USUAL_BYTES = 2048;
    private static final long HEAP_PER_BYTE = 4;
    private static final long HEAP_PER_VALUE = 2048;

    private final String file;
    private final List<String> warnings = new ArrayList<>();
    private final Fields fields;
    private final String name;

    /** Parses the JSON, and reads the name. {@code file} is its name in messages. */
    public ManifestReader(byte[] bytes, String file, HeapBudget heap) throws BadInput {
        if (bytes.length <= Json.MAX_BYTES && !fits(bytes, heap)) {
            throw new BadInput(file + " is too large " + HeapBudget.describeLimit() + ". Shorten it.");
        }
        this.file = file;
        this.fields = new Fields(Json.object(bytes, file), KEYS, file, "", warnings);
        this.name = name(fields);
    }

    /** Each value may become a problem with its message. A manifest of the usual size is never counted. */
    private static boolean fits(byte[] bytes, HeapBudget heap) {
        if (bytes.length < USUAL_BYTES) {
            return true;
        }
        long values = 0;
        for (byte next : bytes) {
            values += next == ',' ? 1 : 0;
        }
        return heap.take(HEAP_PER_BYTE * bytes.length + HEAP_PER_VALUE * values);
    }

    public String name() {
        return name;
    }

    private static String name(Fields fields) throws BadInput {
        String name = filled(fields, "name");
        if (name == null) {
            throw fields.wrong("name", "is missing. Add the mod's name, as in \"name\": \"shop\".");
        }
        String fault = FolderNames.fault(name);
        if (fault != null) {
            throw fields.wrong("name", "is " + Text.quote(name) + ", which cannot be a folder's name: " + fault + ".");
        }
        return name;
    }

    public Manifest read(boolean needsEntry) throws BadInput {
        String type = filled(fields, "type");
        return new Manifest(
                name(),
                entry(needsEntry),
                type == null ? Manifest.NATIVE : Text.fold(type.strip()),
                version(),
                Settings.platform(fields, Platform.UNIVERSAL),
                fields.flag("passive"),
                fields.choice("loadingPhase", PHASES, LoadingPhase.values(), LoadingPhase.DEFAULT),
                Optional.ofNullable(prose("author")),
                Optional.ofNullable(prose("description")),
                fields.texts("extraInfo"),
                relations("dependencies"),
                relations("optionalDependencies"),
                relations("conflicts"),
                relations("loadBefore"),
                fields.flag("overlap"),
                dataVersion());
    }

    private int dataVersion() throws BadInput {
        Object value = fields.get("dataVersion");
        if (value != null
                && !(value instanceof Json.Numeral number && number.text().matches("\\d{1,9}"))) {
            throw fields.expected("dataVersion", "a whole number of up to nine digits, without quotes", value);
        }
        return value instanceof Json.Numeral number ? Integer.parseInt(number.text()) : 0;
    }

    /** What was odd, but not wrong. */
    public List<String> warnings() {
        return warnings;
    }

    private Optional<String> entry(boolean needed) throws BadInput {
        String written = filled(fields, "entry");
        if (written == null) {
            if (needed) {
                throw fields.wrong("entry", "is missing. Name the mod's jar or script, as in \"entry\": \"shop.jar\".");
            }
            return Optional.empty();
        }
        String path = written.replace('\\', '/');
        Deque<String> names = new ArrayDeque<>();
        boolean inside = !path.startsWith("/") && !path.contains(":");
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                inside &= names.pollLast() != null;
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        if (!inside || names.isEmpty()) {
            throw fields.expected("entry", "a file inside the mod's folder", written);
        }
        return Optional.of(String.join("/", names));
    }

    private Optional<Version> version() throws BadInput {
        String text = filled(fields, "version");
        if (text == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Version.parse(text));
        } catch (IllegalArgumentException e) {
            throw fields.wrong(
                    "version",
                    "is " + Text.quote(text) + ", which is no version such as 1.2.3: " + e.getMessage() + ".");
        }
    }

    private List<Relation> relations(String key) throws BadInput {
        List<Relation> relations = new ArrayList<>();
        for (Object item : fields.list(key)) {
            String path = key + "[" + relations.size() + "]";
            Map<String, Object> object = item instanceof String ? Map.of("name", item) : Json.asObject(item);
            if (object == null) {
                throw fields.expected(path, "a mod's name, or {\"name\": ..., \"version\": ...}", item);
            }
            relations.add(relation(new Fields(object, RELATION_KEYS, file, path + ".", warnings)));
        }
        return relations;
    }

    private Relation relation(Fields relation) throws BadInput {
        String name = filled(relation, "name");
        if (name == null) {
            throw relation.wrong("name", "is missing. Name the other mod.");
        }
        String fault = FolderNames.fault(name);
        if (fault != null) {
            throw relation.wrong("name", "is " + Text.quote(name) + ", which no mod can be called: " + fault + ".");
        }
        String text = filled(relation, "version");
        return new Relation(
                name, text == null || text.isBlank() ? Optional.empty() : Optional.of(range(relation, name, text)));
    }

    private VersionRange range(Fields relation, String name, String text) throws BadInput {
        VersionRange range;
        try {
            range = VersionRange.parse(text);
        } catch (IllegalArgumentException e) {
            throw relation.wrong(
                    "version", "is " + Text.quote(text) + ", which is no version range: " + e.getMessage() + ".");
        }
        if (range.isBare()) {
            warnings.add(file + ": the range " + range + " for " + name
                    + " means that version or a later one below the next " + "major. Write =" + range
                    + " for just that version, or ^" + range + " for compatible ones.");
        }
        return range;
    }

    /** Prose may well speak of {@code ${...}}; only a placeholder that is the whole text was meant to be filled. */
    private @Nullable String prose(String key) throws BadInput {
        String text = fields.text(key);
        return text != null && text.startsWith("${") && text.indexOf('}') == text.length() - 1
                ? filled(fields, key)
                : text;
    }

    private static @Nullable String filled(Fields from, String key) throws BadInput {
        String text = from.text(key);
        if (text != null && text.contains("${")) {
            throw from.wrong(
                    key,
                    "is " + Text.quote(text) + ", a placeholder that the build left unfilled. "
                            + "Turn on resource filtering, or write the value.");
        }
        return text;
    }
}
