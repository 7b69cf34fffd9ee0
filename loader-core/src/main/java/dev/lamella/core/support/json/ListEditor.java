package dev.lamella.core.support.json;

import com.google.gson.JsonPrimitive;
import dev.lamella.core.support.text.BadInput;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Adds to and takes from the one list of texts in a valid JSON file, and leaves its comments and layout as they are. */
public final class ListEditor {
    /** A text in quotes, a bracket, a comma, or a number or a word. */
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{},:]|[^\\s\\[\\]{},:\"]++");

    private final StringBuilder text;
    private final String file;

    /** {@code file} is its name in messages. */
    public ListEditor(String text, String file) {
        this.text = new StringBuilder(text);
        this.file = file;
    }

    /** Puts an item first. A file that has no list gets one, under that key. */
    public void add(String key, String item) throws BadInput {
        String lineEnd = text.indexOf("\r\n") >= 0 ? "\r\n" : "\n";
        if (list().isEmpty()) {
            String plain = withoutComments();
            text.replace(
                    plain.indexOf('{'),
                    plain.lastIndexOf('}') + 1,
                    "{" + lineEnd + "  " + quoted(key) + ": []" + lineEnd + "}");
        }
        List<MatchResult> list = list();
        boolean empty = list.size() == 2;
        text.insert(list.get(0).end(), lineEnd + "    " + quoted(item) + (empty ? lineEnd + "  " : ","));
    }

    /** Takes out an item wherever it stands, with its comma. */
    public void remove(String item) throws BadInput {
        List<MatchResult> list = list();
        for (int i = 1; i < list.size() - 1; i += 2) {
            Object value = Json.value(list.get(i).group(), file);
            if (item.equals(value instanceof Json.Numeral number ? number.text() : value)) {
                boolean last = i == list.size() - 2;
                for (int token = last ? i : i + 1; token >= Math.max(1, last ? i - 1 : i); token--) {
                    delete(list.get(token));
                }
                remove(item);
                return;
            }
        }
    }

    /** Deletes a token, and its line if that is then blank. */
    private void delete(MatchResult token) {
        text.delete(token.start(), token.end());
        int start = text.lastIndexOf("\n", token.start() - 1) + 1;
        int end = text.indexOf("\n", token.start());
        if (end >= 0 && text.substring(start, end).isBlank()) {
            text.delete(start, end + 1);
        }
    }

    public boolean hasComments() throws BadInput {
        return !withoutComments()
                .replace(" ", "")
                .equals(toString().replace(" ", "").replace("\ufeff", ""));
    }

    /** The tokens from the list's opening bracket to its closing one. */
    private List<MatchResult> list() throws BadInput {
        List<MatchResult> tokens = TOKEN.matcher(withoutComments()).results().toList();
        List<String> texts = tokens.stream().map(MatchResult::group).toList();
        return texts.contains("[") ? tokens.subList(texts.indexOf("["), texts.indexOf("]") + 1) : List.of();
    }

    /** The text with spaces for its comments and its byte order mark, so that each character keeps its place. */
    private String withoutComments() throws BadInput {
        String plain = JsonComments.blankOut(toString(), file);
        return " ".repeat(text.length() - plain.length()) + plain;
    }

    private static String quoted(String item) {
        return new JsonPrimitive(item).toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
