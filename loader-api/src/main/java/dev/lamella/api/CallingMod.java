package dev.lamella.api;

import java.util.Optional;

/** Finds the mod whose code is nearest on the stack. */
final class CallingMod {
    private CallingMod() {}

    static Optional<ModContext> find() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<ModContext.Source>mapMulti((frame, found) -> {
                            if (frame.getDeclaringClass().getClassLoader() instanceof ModContext.Source source) {
                                found.accept(source);
                            }
                        })
                        .findFirst())
                .map(ModContext.Source::context);
    }
}
