package dev.lamella.core.support.text;

import java.io.IOException;
import java.nio.file.NoSuchFileException;

/**
 * Thrown for a file or a console line that cannot be used. The message is for the person who can mend it, and is one
 * printable line.
 */
public final class BadInput extends Exception {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(Text.printable(message), null, false, false);
    }

    /** A file that cannot be read, with the system's reason. */
    public static BadInput unreadable(String file, IOException cause) {
        return new BadInput(
                cause instanceof NoSuchFileException
                        ? file + " does not exist."
                        : file + " cannot be read: " + ErrorText.reason(cause) + ".");
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
