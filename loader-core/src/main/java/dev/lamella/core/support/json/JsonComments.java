package dev.lamella.core.support.json;

import dev.lamella.core.support.text.BadInput;

/**
 * Replaces comments with spaces, which keeps every line and column. Gson reads comments only in its lenient mode, which
 * also guesses at missing quotes and reads a stray comma as {@code null}.
 */
final class JsonComments {

    private JsonComments() {}

    static String blankOut(String original, String file) throws BadInput {
        String text = original.startsWith("\ufeff") ? original.substring(1) : original;
        char[] chars = text.toCharArray();
        int openComma = -1;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c == '/' && (text.startsWith("//", i) || text.startsWith("/*", i))) {
                for (int end = endOfComment(text, i, file); i < end; i++) {
                    chars[i] = chars[i] == '\n' ? '\n' : ' ';
                }
                i--;
            } else if ((c == '}' || c == ']') && openComma >= 0) {
                throw at(text, openComma, file, "JSON allows no trailing comma before " + c + "; remove it");
            } else if (c == 0) {
                throw at(text, i, file, "this is not UTF-8 text; save the file as UTF-8");
            } else if (c > ' ') {
                openComma = c == ',' ? i : -1;
                i = c == '"' ? endOfString(chars, i) : i;
            }
        }
        return new String(chars);
    }

    private static int endOfString(char[] chars, int start) {
        int i = start + 1;
        while (i < chars.length && chars[i] != '"') {
            i += chars[i] == '\\' ? 2 : 1;
        }
        return i;
    }

    private static int endOfComment(String text, int start, String file) throws BadInput {
        if (text.charAt(start + 1) == '*') {
            int end = text.indexOf("*/", start + 2);
            if (end < 0) {
                throw at(text, start, file, "this comment has no closing */");
            }
            return end + 2;
        }
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private static BadInput at(String text, int index, String file, String cause) {
        long line = 1 + text.substring(0, index).chars().filter(c -> c == '\n').count();
        int column = index - text.lastIndexOf('\n', index);
        return new BadInput(file + ", line " + line + ", column " + column + ": " + cause + ".");
    }
}
