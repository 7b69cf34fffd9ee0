package dev.lamella.runtime.console;

import dev.lamella.api.Reply;
import dev.lamella.core.CheckReport;

/** Writes answers out. A stream that is closed or full is no error: the command has run all the same. */
public sealed interface Replies permits JsonReplies, PlainReplies {
    /** Writes the reply to a command. */
    void write(String command, Reply reply);

    /** Writes a line that a command has reported before its reply. */
    void progress(String line);

    /** Writes what {@code check} found. */
    void write(CheckReport report);
}
