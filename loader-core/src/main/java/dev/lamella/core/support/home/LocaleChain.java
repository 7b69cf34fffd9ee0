package dev.lamella.core.support.home;

import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The locales whose language files are read, the most specific first: {@code fr_CA}, {@code fr}, {@code en_US}. */
public final class LocaleChain {
    private final Locale locale;
    private final List<String> fileNames = new ArrayList<>();

    /** Without a locale, the JVM's applies. */
    public LocaleChain(@Nullable String locale) {
        this.locale = locale == null ? Locale.getDefault() : Locale.forLanguageTag(locale.replace('_', '-'));
        add(locale != null ? locale : nameOf(this.locale));
        fileNames.add("en_us.json");
    }

    /** The chain of another locale, which ends in that of the runtime. */
    public LocaleChain(Locale locale, LocaleChain fallback) {
        this.locale = locale;
        if (!locale.getScript().isEmpty()) {
            fileNames.add(normal(locale.stripExtensions().toLanguageTag()) + ".json");
            fileNames.add(normal(locale.getLanguage() + "_" + locale.getScript()) + ".json");
        }
        add(nameOf(locale));
        fileNames.addAll(fallback.fileNames);
    }

    private static String nameOf(Locale locale) {
        return locale.getLanguage() + "_" + locale.getCountry();
    }

    private void add(String locale) {
        for (String name = normal(locale);
                !name.isEmpty();
                name = name.substring(0, Math.max(0, name.lastIndexOf('_')))) {
            fileNames.add(name + ".json");
        }
    }

    public Locale locale() {
        return locale;
    }

    /** The place in the chain of a file of that name, from 0; negative if it has none. */
    public int rank(String fileName) {
        return fileNames.indexOf(normal(fileName));
    }

    /** Whether a file is named after any locale. */
    public static boolean isLanguageFile(String fileName) {
        return normal(fileName).matches("[a-z]{2,3}(_[a-z0-9]{2,8})*\\.json");
    }

    private static String normal(String name) {
        return Text.fold(name).replace('-', '_');
    }
}
