package dev.lamella.core.support.text;

import dev.lamella.api.Manifest;
import dev.lamella.api.Version;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Quotes, escapes and joins text for messages. */
public final class Text {
    private static final int LONGEST_QUOTE = 200;
    private static final int LONGEST_LIST = 20;

    private Text() {}

    /** The text in quotes, printable, and cut short if it is long. */
    public static String quote(String text) {
        return '"' + printable(shortened(text, LONGEST_QUOTE)) + '"';
    }

    public static String shortened(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }

    /** The text on one line, with an escape for each character that a terminal would act on. */
    public static String printable(String text) {
        var out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c)) {
                out.append(c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    /** Whether a character breaks a line, starts an escape or reverses the text after it. */
    static boolean isControl(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** A mod's name, with its version if it has one. */
    public static String title(Manifest mod) {
        return mod.version().isPresent() ? mod.name() + " " + mod.version().get() : mod.name();
    }

    /** The same for a version as text, which is empty if the mod has none. */
    public static String title(String mod, String version) {
        return (mod + " " + version).strip();
    }

    /** A mod's version; empty if it has none. */
    public static String version(Manifest mod) {
        return mod.version().map(Version::toString).orElse("");
    }

    /** A name as it is typed at the console. */
    public static String word(String name) {
        return name.contains(" ") || name.startsWith("'") ? '"' + name + '"' : name;
    }

    /** Names as they are typed at the console, one after another. */
    public static String words(Collection<String> names) {
        return names.stream().map(Text::word).collect(Collectors.joining(" "));
    }

    /** {@code a}, {@code a and b}, {@code a, b and c}; a long list ends in a count. */
    public static String list(Collection<String> items) {
        return list(items, LONGEST_LIST);
    }

    public static String list(Collection<String> items, int longest) {
        List<String> all = List.copyOf(items);
        if (all.size() < 2) {
            return String.join("", all);
        }
        int named = all.size() > longest ? longest - 1 : all.size() - 1;
        String last = all.size() > longest ? (all.size() - named) + " more" : all.get(named);
        return String.join(", ", all.subList(0, named)) + " and " + last;
    }

    /** The form in which text is compared "in any letter case", the same in every locale. */
    public static String fold(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** Ends a text with a full stop, unless it has one. */
    public static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
