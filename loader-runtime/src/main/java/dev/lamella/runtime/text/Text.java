package dev.lamella.runtime.text;

import java.util.ArrayList;
import java.util.List;

/** Keeps text from acting on a terminal, or from passing for a line of its own. */
public final class Text {
    private Text() {}

    /** The text as one line. Each character that could break or disguise a line is written as JSON would escape it. */
    public static String line(String text) {
        return line(text, "");
    }

    /** The same as {@link #line(String)}, with the characters of {@code delimiters} escaped too. */
    public static String line(String text, String delimiters) {
        var safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (acts(c) || delimiters.indexOf(c) >= 0) {
                safe.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                safe.appendCodePoint(c);
            }
        }
        return safe.toString();
    }

    /** The text's lines, each made safe. A line break at the very end starts no new line, and there is at least one. */
    public static List<String> lines(String text) {
        var lines = new ArrayList<String>();
        for (var unsafe = new Lines(text); unsafe.hasNext(); ) {
            lines.add(line(unsafe.next()));
        }
        return lines;
    }

    /** The text, or its first {@code limit} characters and an ellipsis. */
    public static String cut(String text, int limit) {
        return text.length() <= limit ? text : text.substring(0, limit) + "...";
    }

    /** A number with its noun, such as "1 mod" or "2 mods". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static boolean acts(int c) {
        boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        boolean loneSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        return (Character.isISOControl(c) && c != '\t') || separatesOrReorders || loneSurrogate;
    }
}
