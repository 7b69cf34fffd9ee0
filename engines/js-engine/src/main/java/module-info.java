import org.jspecify.annotations.NullMarked;

/** The manager of the mod type {@code js}. */
@NullMarked
module dev.lamella.js {
    requires dev.lamella.api;
    requires org.mozilla.rhino;
    requires static org.jspecify;

    provides dev.lamella.api.ModManager with
            dev.lamella.js.JsManager;
}
