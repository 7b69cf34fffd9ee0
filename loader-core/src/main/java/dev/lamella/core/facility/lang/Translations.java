package dev.lamella.core.facility.lang;

import dev.lamella.api.Lang;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Provides one mod's translated texts, from its language files. {@link java.text.MessageFormat} is no help here: it
 * swallows apostrophes.
 */
public final class Translations implements Lang {
    private static final String FOLDER = "lang/";
    private static final Pattern PLACE = Pattern.compile("\\{(\\d{1,4})}");

    private final List<LangFile> files;
    private final LocaleChain locales;

    /** The texts of each file that has been used, by its label. */
    private final Map<String, Map<String, String>> parsed = new ConcurrentHashMap<>();

    private final List<Map<String, String>> chain = new ArrayList<>();

    private record LangFile(String name, String label, ByteBuffer content) {
        @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
        Map<String, Object> parse() throws BadInput {
            return Json.object(content.array(), label);
        }

        Map<String, String> texts() throws BadInput {
            Map<String, String> texts = new HashMap<>();
            add("", parse(), texts);
            return texts;
        }

        /** Nested objects give dotted keys. */
        private void add(String prefix, Map<String, Object> object, Map<String, String> texts) throws BadInput {
            for (Map.Entry<String, Object> entry : object.entrySet()) {
                String key = prefix + entry.getKey();
                Map<String, Object> nested = Json.asObject(entry.getValue());
                if (nested != null) {
                    add(key + ".", nested, texts);
                } else if (entry.getValue() instanceof String text) {
                    texts.putIfAbsent(key, text);
                } else {
                    throw new BadInput(label + ": " + Text.quote(key) + " must be text in quotes, but is "
                            + Json.show(entry.getValue()) + ".");
                }
            }
        }
    }

    /**
     * Reads the files of the runtime's locale. If both the folder and the jar have a file for one locale, the folder's
     * file overrides the jar's, key by key.
     */
    public Translations(Snapshot mod, String folderLabel, LocaleChain locales) {
        this.locales = locales;
        try {
            files = files(mod, folderLabel);
            for (LangFile file : ranked(files, locales)) {
                Map<String, String> texts = file.texts();
                parsed.put(file.label(), texts);
                chain.add(texts);
            }
        } catch (BadInput e) {
            throw new IllegalArgumentException(e.getMessage());
        }
    }

    /** Refuses a file of the locale that is no JSON object. */
    public static void checkSyntax(Snapshot mod, String folderLabel, LocaleChain locales) throws BadInput {
        for (LangFile file : ranked(files(mod, folderLabel), locales)) {
            file.parse();
        }
    }

    private static List<LangFile> files(Snapshot mod, String folderLabel) throws BadInput {
        List<LangFile> files = new ArrayList<>();
        new TreeMap<>(mod.langFiles())
                .forEach((name, content) -> files.add(new LangFile(name, folderLabel + "/" + FOLDER + name, content)));
        if (mod.entry() != null) {
            addFrom(mod.entry().content(), files);
        }
        return files;
    }

    private static void addFrom(ModContent jar, List<LangFile> files) throws BadInput {
        for (String name : jar.names()) {
            if (name.startsWith(FOLDER) && LocaleChain.isLanguageFile(name.substring(FOLDER.length()))) {
                try (InputStream in = jar.open(name)) {
                    files.add(new LangFile(
                            name.substring(FOLDER.length()),
                            jar.label() + "!/" + name,
                            ByteBuffer.wrap(in.readNBytes(Json.MAX_BYTES + 1))));
                } catch (IOException e) {
                    throw jar.damaged(e);
                }
            }
        }
    }

    private static List<LangFile> ranked(List<LangFile> files, LocaleChain locales) {
        return files.stream()
                .filter(file -> locales.rank(file.name()) >= 0)
                .sorted(Comparator.comparingInt(file -> locales.rank(file.name())))
                .toList();
    }

    /**
     * Returns the texts of another locale. A broken file in one user's language must not fail a command, so it is
     * logged once and skipped.
     */
    public Lang in(Locale locale, Logger logger) {
        List<Map<String, String>> texts = ranked(files, new LocaleChain(locale, locales)).stream()
                .map(file -> parsed.computeIfAbsent(file.label(), label -> {
                    try {
                        return file.texts();
                    } catch (BadInput e) {
                        logger.error("{} None of its texts is used.", e.getMessage());
                        return Map.of();
                    }
                }))
                .toList();
        return (key, args) -> text(texts, key, args);
    }

    @Override
    public String text(String key, @Nullable Object... args) {
        return text(chain, key, args);
    }

    private static String text(List<Map<String, String>> chain, String key, @Nullable Object[] args) {
        String text = chain.stream()
                .map(texts -> texts.get(key))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(key);
        return PLACE.matcher(text).replaceAll(place -> {
            int index = Integer.parseInt(place.group(1));
            return Matcher.quoteReplacement(index < args.length ? String.valueOf(args[index]) : place.group());
        });
    }
}
