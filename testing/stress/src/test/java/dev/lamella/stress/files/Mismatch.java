package dev.lamella.stress.files;

/** A way in which Lamella disagrees with the model. Mismatches of one kind are counted together. */
final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String kind;

    Mismatch(String kind, Object detail) {
        super(kind + ": " + detail);
        this.kind = kind;
    }
}
