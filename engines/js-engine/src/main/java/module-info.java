import org.jspecify.annotations.NullMarked;

/** The manager of the mod type {@code js}. */
@NullMarked
module dev.lamella.js {
    requires dev.lamella.api;
    requires org.graalvm.js;
    requires org.graalvm.polyglot;
    requires org.graalvm.truffle;
    requires static org.jspecify;

    provides dev.lamella.api.ModManager with
            dev.lamella.js.JsManager;
}
