package dev.lamella.api;

import java.util.Locale;

/**
 * Describes why a mod could not load, or why an operation or a command was refused or failed. It holds only text, so
 * keeping it keeps no mod in memory.
 *
 * @param mod the mod concerned; its file or folder name if it has no readable name; empty if no mod is concerned
 * @param code the kind of problem, for programs
 * @param message the cause and how to fix it, for people
 */
public record Problem(String mod, Code code, String message) {
    /** The kinds of problem. */
    public enum Code {
        /** The manifest is missing, malformed or in the wrong place. */
        BAD_MANIFEST,
        /** Two mods have the same name, ignoring case. */
        DUPLICATE_NAME,
        /** The mod is for the other platform. */
        WRONG_PLATFORM,
        /** A required dependency is not installed. */
        MISSING_DEPENDENCY,
        /** A required dependency is installed, but its version is outside the range. */
        WRONG_VERSION,
        /** A required dependency is installed but cannot load. */
        DEPENDENCY_FAILED,
        /** The mod cannot run beside another. */
        CONFLICT,
        /** The mod is part of a cycle of required dependencies. */
        CYCLE,
        /** A preload mod depends on an ordinary one. */
        PRELOAD_DEPENDENCY,
        /** No manager handles the mod's type. */
        UNKNOWN_TYPE,
        /** The entry or a jar is missing, damaged or too new for this JVM, or does not resolve. */
        BAD_MODULE,
        /** The mod uses something of another mod or of the host in a way that would throw a {@link LinkageError}. */
        BROKEN_LINK,
        /** The mod's {@code config.json} or one of its translations is malformed. */
        BAD_FILE,
        /** The mod's code threw. */
        CALLBACK_FAILED,
        /** The mod's code threw a {@link ModRefusal}, or the runtime declined the request. */
        REFUSED,
        /** The mod's code ran too long. */
        TIMEOUT,
        /** An operation failed, and this mod's old code then failed too. */
        ROLLBACK_FAILED,
        /** Other mods depend on this one. */
        IN_USE,
        /** A required dependency is disabled. */
        DEPENDENCY_DISABLED,
        /** A preload mod starts and stops only with the runtime. */
        PINNED,
        /** There is no such mod, or it is not loaded. */
        NOT_FOUND,
        /** The command is unknown, or its arguments are wrong. */
        BAD_COMMAND,
        /** The sender lacks the command's permission. */
        FORBIDDEN,
        /** The mod is not enabled and healthy, or its install has not passed its probation. */
        UNHEALTHY,
        /** A repository cannot be reached, has refused, or has sent something damaged. */
        DOWNLOAD_FAILED,
        /** A file that a package brought is missing or changed, or a jar has been added to a mod. */
        FILE_CHANGED;

        /** The code as the console writes it, such as {@code in-use}. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
