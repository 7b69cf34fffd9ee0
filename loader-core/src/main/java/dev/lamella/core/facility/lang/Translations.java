package dev.lamella.core.facility.lang;

import dev.lamella.api.Lang;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Provides one mod's translated texts, from its language files. {@link java.text.MessageFormat} is no help here: it
 * swallows apostrophes.
 */
public final class Translations implements Lang {
    private static final String FOLDER = "lang/";
    private static final Pattern PLACE = Pattern.compile("\\{(\\d{1,4})}");

    private final Map<String, String> texts = new HashMap<>();

    private record LangFile(int rank, String label, ByteBuffer content) {
        @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
        Map<String, Object> parse() throws BadInput {
            return Json.object(content.array(), label);
        }
    }

    /** Reads the files of the locale. Of two for one locale, the folder's beats the jar's, key by key. */
    public Translations(Snapshot mod, String folderLabel, LocaleChain locales) {
        try {
            for (LangFile file : files(mod, folderLabel, locales)) {
                add("", file.parse(), file.label());
            }
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        }
    }

    /** Refuses a file of the locale that is no JSON object. */
    public static void checkSyntax(Snapshot mod, String folderLabel, LocaleChain locales) throws BadInput {
        for (LangFile file : files(mod, folderLabel, locales)) {
            file.parse();
        }
    }

    private static List<LangFile> files(Snapshot mod, String folderLabel, LocaleChain locales) throws BadInput {
        List<LangFile> files = new ArrayList<>();
        new TreeMap<>(mod.langFiles())
                .forEach((name, content) ->
                        files.add(new LangFile(locales.rank(name), folderLabel + "/" + FOLDER + name, content)));
        if (mod.entry() != null) {
            addFrom(mod.entry().content(), locales, files);
        }
        files.sort(Comparator.comparingInt(LangFile::rank));
        return files;
    }

    private static void addFrom(ModContent jar, LocaleChain locales, List<LangFile> files) throws BadInput {
        for (String name : jar.names()) {
            int rank = name.startsWith(FOLDER) ? locales.rank(name.substring(FOLDER.length())) : -1;
            if (rank >= 0) {
                try {
                    files.add(new LangFile(rank, jar.label() + "!/" + name, ByteBuffer.wrap(jar.read(name))));
                } catch (IOException e) {
                    throw jar.damaged(e);
                }
            }
        }
    }

    /** Nested objects give dotted keys. */
    private void add(String prefix, Map<String, Object> object, String file) throws BadInput {
        for (Map.Entry<String, Object> entry : object.entrySet()) {
            String key = prefix + entry.getKey();
            Map<String, Object> nested = Json.asObject(entry.getValue());
            if (nested != null) {
                add(key + ".", nested, file);
            } else if (entry.getValue() instanceof String text) {
                texts.putIfAbsent(key, text);
            } else {
                throw new BadInput(file + ": " + Text.quote(key) + " must be text in quotes, but is "
                        + Json.show(entry.getValue()) + ".");
            }
        }
    }

    @Override
    public String text(String key, @Nullable Object... args) {
        return PLACE.matcher(texts.getOrDefault(key, key)).replaceAll(place -> {
            int index = Integer.parseInt(place.group(1));
            return Matcher.quoteReplacement(index < args.length ? String.valueOf(args[index]) : place.group());
        });
    }
}
