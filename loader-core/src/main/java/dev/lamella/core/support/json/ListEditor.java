package dev.lamella.core.support.json;

import dev.lamella.core.support.text.BadInput;
import java.util.List;
import java.util.regex.MatchResult;

/** Adds to and takes from the one list of texts in a valid JSON file, and leaves its comments and layout as they are. */
public final class ListEditor {
    private final StringBuilder text;
    private final String file;

    /** {@code file} is its name in messages. */
    public ListEditor(String text, String file) {
        this.text = new StringBuilder(text);
        this.file = file;
    }

    /** Puts an item first. A file that has no list gets one, under that key. */
    public void add(String key, String item) throws BadInput {
        String lineEnd = JsonTokens.lineEnd(text);
        if (list().isEmpty()) {
            String plain = JsonTokens.withoutComments(text, file);
            text.replace(
                    plain.indexOf('{'),
                    plain.lastIndexOf('}') + 1,
                    "{" + lineEnd + "  " + Json.write(key) + ": []" + lineEnd + "}");
        }
        List<MatchResult> list = list();
        boolean empty = list.size() == 2;
        text.insert(list.get(0).end(), lineEnd + "    " + Json.write(item) + (empty ? lineEnd + "  " : ","));
    }

    /** Takes out an item wherever it stands, with its comma. */
    public void remove(String item) throws BadInput {
        List<MatchResult> list = list();
        for (int i = 1; i < list.size() - 1; i += 2) {
            Object value = Json.value(list.get(i).group(), file);
            if (item.equals(value instanceof Json.Numeral number ? number.text() : value)) {
                boolean last = i == list.size() - 2;
                for (int token = last ? i : i + 1; token >= Math.max(1, last ? i - 1 : i); token--) {
                    JsonTokens.delete(
                            text, list.get(token).start(), list.get(token).end());
                }
                remove(item);
                return;
            }
        }
    }

    public boolean hasComments() throws BadInput {
        return !JsonTokens.withoutComments(text, file)
                .replace(" ", "")
                .equals(toString().replace(" ", "").replace("\ufeff", ""));
    }

    /** The tokens from the list's opening bracket to its closing one. */
    private List<MatchResult> list() throws BadInput {
        List<MatchResult> tokens = JsonTokens.of(text, file);
        List<String> texts = tokens.stream().map(MatchResult::group).toList();
        return texts.contains("[") ? tokens.subList(texts.indexOf("["), texts.indexOf("]") + 1) : List.of();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
