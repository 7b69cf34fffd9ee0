package dev.lamella.core.facility.command;

import dev.lamella.core.support.text.BadInput;
import java.util.ArrayList;
import java.util.List;

/** Splits a console line into words. */
public final class Words {
    public static final int LONGEST_LINE = 65_536;

    private final String line;
    private int at;

    private Words(String line) {
        this.line = line;
    }

    /**
     * A word in double or single quotes keeps its spaces, and inside double quotes {@code \"} is a quote. An apostrophe,
     * a Windows path and JSON such as {@code ["a b"]} stay as they are typed.
     */
    public static List<String> of(String line) throws BadInput {
        return Word.texts(split(line));
    }

    static List<Word> split(String line) throws BadInput {
        if (line.length() > LONGEST_LINE) {
            throw new BadInput("The line is longer than the limit of " + LONGEST_LINE + " characters.");
        }
        var reader = new Words(line.startsWith("\ufeff") ? line.substring(1) : line);
        List<Word> words = new ArrayList<>();
        for (int from = 0; reader.skipSpace(); from = reader.at) {
            words.add(new Word(reader.word(), reader.line.substring(from, reader.at)));
        }
        return words;
    }

    private boolean skipSpace() {
        while (at < line.length() && endsWord(at)) {
            at++;
        }
        return at < line.length();
    }

    private boolean endsWord(int index) {
        return index == line.length() || Character.isWhitespace(line.charAt(index));
    }

    private String word() throws BadInput {
        char first = line.charAt(at);
        if (first == '"') {
            return doubleQuoted() + bare();
        }
        int close = first == '\'' ? line.indexOf('\'', at + 1) : -1;
        if (close > 0 && endsWord(close + 1)) {
            String word = line.substring(at + 1, close);
            at = close + 1;
            return word;
        }
        return bare();
    }

    private String doubleQuoted() throws BadInput {
        var word = new StringBuilder();
        for (at++; at < line.length() && line.charAt(at) != '"'; at++) {
            at += line.startsWith("\\\"", at) ? 1 : 0;
            word.append(line.charAt(at));
        }
        if (at++ == line.length()) {
            throw new BadInput("A closing \" is missing.");
        }
        return word.toString();
    }

    private String bare() {
        int start = at;
        while (!endsWord(at)) {
            int close = line.charAt(at) == '"' ? line.indexOf('"', at + 1) : -1;
            at = Math.max(at, close) + 1;
        }
        return line.substring(start, at);
    }
}
