package dev.lamella.js;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;

/** Rhino as this engine sets it up. */
class RhinoContext extends Context {
    private static final ContextFactory FACTORY = new ContextFactory();

    /** The interpreter's frames are on the heap, so a runaway recursion would otherwise fill that. */
    private static final int MAX_CALL_DEPTH = 10_000;

    RhinoContext() {
        super(FACTORY);
        setLanguageVersion(VERSION_ECMASCRIPT);
        // Compiled scripts start slower, and their call sites are cached for good.
        setInterpretedMode(true);
        setMaximumInterpreterStackDepth(MAX_CALL_DEPTH);
    }

    /** Makes this the thread's context, unless it has one. Close the result. */
    final Context begin() {
        return FACTORY.enterContext(this);
    }

    @Override
    public final boolean hasFeature(int feature) {
        return switch (feature) {
            case FEATURE_LOCATION_INFORMATION_IN_ERROR, FEATURE_LITTLE_ENDIAN -> true;
            case FEATURE_E4X -> false;
            default -> super.hasFeature(feature);
        };
    }
}
