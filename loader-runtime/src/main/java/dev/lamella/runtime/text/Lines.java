package dev.lamella.runtime.text;

import java.util.Iterator;
import java.util.NoSuchElementException;

/** The lines of a text, one at a time. A line break at the very end starts no new line, and there is at least one. */
final class Lines implements Iterator<String> {
    private final String text;
    private int start;

    Lines(String text) {
        this.text = text;
    }

    @Override
    public boolean hasNext() {
        return start == 0 || start < text.length();
    }

    @Override
    public String next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int feed = text.indexOf('\n', start);
        int end = feed < 0 ? text.length() : feed;
        boolean crlf = feed > start && text.charAt(feed - 1) == '\r';
        String line = text.substring(start, crlf ? end - 1 : end);
        start = end + 1;
        return line;
    }
}
