package dev.lamella.runtime.text;

/** The colours of a terminal. */
public enum Colour {
    BOLD(1),
    FAINT(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    private final int code;

    Colour(int code) {
        this.code = code;
    }

    /** The text in this colour if {@code wanted}, else as it is. */
    public String on(String text, boolean wanted) {
        return wanted ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
