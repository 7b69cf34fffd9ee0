package dev.lamella.core.support.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Turns exceptions into text. Text can be kept; an exception made under a mod's code would keep that mod in memory. */
public final class ErrorText {
    private static final int LONGEST_MESSAGE = 2000;
    private static final int DEEPEST_CAUSE = 20;

    private ErrorText() {}

    /** The exception and its root cause. Safe for one whose own methods throw. */
    public static String describe(Throwable failure) {
        try {
            Throwable root = failure;
            for (int i = 0; i < DEEPEST_CAUSE; i++) {
                root = Objects.requireNonNullElse(root.getCause(), root);
            }
            String text = Text.shortened(failure.toString(), LONGEST_MESSAGE);
            String rootText = Text.shortened(root.toString(), LONGEST_MESSAGE);
            return text.contains(rootText) ? text : text + ", caused by " + rootText;
        } catch (Throwable unprintable) {
            return failure.getClass().getName() + ", which cannot describe itself";
        }
    }

    /** Why a file operation failed, without the class names. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied for " + failure.getMessage();
        }
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + " is in the way";
        }
        if (failure instanceof DirectoryNotEmptyException) {
            return failure.getMessage() + " is not empty";
        }
        if (failure instanceof FileSystemLoopException) {
            return "the link " + failure.getMessage() + " leads in a circle";
        }
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    /**
     * Returns the first frame of a stack outside the JDK, or else the top frame. This is the position that the code's
     * author would consider the thread to be at.
     */
    public static String place(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {

            // Another thread's stack shows the hidden classes of lambdas, whose names have a slash.
            if (!isOfJdk(frame) && !frame.getClassName().contains("/")) {
                return place(frame);
            }
        }
        return stack.length == 0 ? "an unknown place" : place(stack[0]);
    }

    public static boolean isOfJdk(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    private static String place(StackTraceElement frame) {
        String line = frame.getLineNumber() < 0 ? "" : "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
        return frame.getClassName() + "." + frame.getMethodName() + line;
    }
}
