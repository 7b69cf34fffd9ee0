package dev.lamella.engine.call;

import dev.lamella.api.Registration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** A mod, or one object of a mod, with what must end when it goes. For the tick thread, except where it says so. */
public final class Owner {
    private final String mod;
    private final String name;
    private final ClassLoader loader;
    private final Logger log;
    private final @Nullable Owner parent;
    private final Map<Object, Runnable> ties = new LinkedHashMap<>();
    private final Map<String, Site> sites = new HashMap<>();
    private boolean closing;
    private volatile boolean silenced;

    /** The owner that stands for a whole mod. */
    public Owner(String mod, ClassLoader loader, Logger log) {
        this(mod, mod, loader, log, null);
    }

    private Owner(String mod, String name, ClassLoader loader, Logger log, @Nullable Owner parent) {
        this.mod = mod;
        this.name = name;
        this.loader = loader;
        this.log = log;
        this.parent = parent;
    }

    /** An owner for one object of this mod. It falls silent with the mod, but is closed on its own. */
    public Owner child(String objectName) {
        return new Owner(mod, objectName, loader, log, parent == null ? this : parent);
    }

    public String mod() {
        return mod;
    }

    public String name() {
        return name;
    }

    public Logger log() {
        return log;
    }

    public ClassLoader loader() {
        return loader;
    }

    /** The place in this owner's code that goes by that label, such as a method's name. */
    public Site site(String label) {
        return sites.computeIfAbsent(label, unused -> new Site(this, name + "." + label));
    }

    /** Whether its code may be called. Any thread may ask. */
    public boolean callable() {
        return !silenced && (parent == null || !parent.silenced);
    }

    /** Whether it can still come to own something. */
    public boolean open() {
        return !closing && callable();
    }

    /** Lets no further call of its code begin. Any thread may do so. */
    public void silence() {
        silenced = true;
    }

    /**
     * Runs {@code end} when this owner closes, unless the returned tie is closed first.
     *
     * @throws IllegalStateException if this owner has gone
     */
    public Registration tie(Runnable end) {
        requireOpen();
        var key = new Object();
        ties.put(key, end);
        return () -> ties.remove(key);
    }

    public void requireOpen() {
        if (!open()) {
            throw new IllegalStateException(name + " has stopped, and can start nothing more");
        }
    }

    /** Ends what is tied to it, newest first, and falls silent. */
    public void close() {
        closing = true;
        var ends = new ArrayList<>(ties.values());
        ties.clear();
        Collections.reverse(ends);
        ends.forEach(Runnable::run);
        silence();
    }
}
