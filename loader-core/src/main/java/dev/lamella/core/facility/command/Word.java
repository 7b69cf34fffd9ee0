package dev.lamella.core.facility.command;

import java.util.List;

/**
 * One word of a line.
 *
 * @param text what it means, without its quotes
 * @param typed how it was typed, with the space before it
 */
public record Word(String text, String typed) {
    /** Words that somebody else has split. */
    public static List<Word> of(List<String> texts) {
        return texts.stream().map(text -> new Word(text, " " + text)).toList();
    }

    static List<String> texts(List<Word> words) {
        String[] texts = new String[words.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = words.get(i).text;
        }
        return List.of(texts);
    }
}
