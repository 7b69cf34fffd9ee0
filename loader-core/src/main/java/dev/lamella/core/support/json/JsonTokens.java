package dev.lamella.core.support.json;

import dev.lamella.core.support.text.BadInput;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds where each token stands in a valid JSON file, for an edit that leaves the rest as it is. */
final class JsonTokens {
    /** A text in quotes, a bracket, a comma, or a number or a word. */
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{},:]|[^\\s\\[\\]{},:\"]++");

    private JsonTokens() {}

    static List<MatchResult> of(CharSequence text, String file) throws BadInput {
        return TOKEN.matcher(withoutComments(text, file)).results().toList();
    }

    /** The text with spaces for its comments and its byte order mark, so that each character keeps its place. */
    static String withoutComments(CharSequence text, String file) throws BadInput {
        String plain = JsonComments.blankOut(text.toString(), file);
        return " ".repeat(text.length() - plain.length()) + plain;
    }

    static String lineEnd(StringBuilder text) {
        return text.indexOf("\r\n") >= 0 ? "\r\n" : text.indexOf("\r") >= 0 && text.indexOf("\n") < 0 ? "\r" : "\n";
    }

    /** Deletes some characters, and their line if that is then blank. */
    static void delete(StringBuilder text, int from, int to) {
        text.delete(from, to);
        int start = text.lastIndexOf("\n", from - 1) + 1;
        int end = text.indexOf("\n", from);
        if (end >= 0 && text.substring(start, end).isBlank()) {
            text.delete(start, end + 1);
        }
    }
}
