package dev.lamella.core.support.home;

import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The locales whose language files are read, the most specific first: {@code fr_CA}, {@code fr}, {@code en_US}. */
public final class LocaleChain {
    private final List<String> fileNames = new ArrayList<>();

    /** Without a locale, the JVM's applies. */
    public LocaleChain(@Nullable String locale) {
        Locale jvm = Locale.getDefault();
        for (String name = normal(locale != null ? locale : jvm.getLanguage() + "_" + jvm.getCountry());
                !name.isEmpty();
                name = name.substring(0, Math.max(0, name.lastIndexOf('_')))) {
            fileNames.add(name + ".json");
        }
        fileNames.add("en_us.json");
    }

    /** The place in the chain of a file of that name, from 0; negative if it has none. */
    public int rank(String fileName) {
        return fileNames.indexOf(normal(fileName));
    }

    private static String normal(String name) {
        return Text.fold(name).replace('-', '_');
    }
}
