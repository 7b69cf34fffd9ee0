package dev.lamella.core.facility.keep;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.text.Text;

/** Says why a value cannot be kept or restored. On its way up it collects the place, such as {@code .players[].name}. */
final class NotKeepable extends Exception {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_PATH = 200;

    private String path = "";

    /** {@code reason} goes on from the name of the place, as in {@code is a Thread}. It never has a value, which may be a secret. */
    NotKeepable(String reason) {
        super(reason, null, false, false);
    }

    /** A framework that keeps data for a mod puts a refusal in its place if it cannot. That has a whole sentence of its own. */
    NotKeepable(ModRefusal refusal) {
        super(refusal.getMessage(), refusal, false, false);
    }

    static NotKeepable misfit(String old, Class<?> declared) {
        return new NotKeepable("holds " + old + " that does not fit " + declared.getTypeName()
                + ". Give it a new name, and read the old value with kept(key, OldShape.class).");
    }

    static NotKeepable changedBy(PlainClass record, int field) {
        return new NotKeepable("the constructor of " + record.type().getName()
                        + " changes, so a copy would differ. Convert the value in a factory method.")
                .in("." + record.layout().fields().get(field));
    }

    NotKeepable in(String step) {
        path = step + path;
        return this;
    }

    String describe(String key) {
        if (getCause() != null) {
            return String.valueOf(getMessage());
        }
        String place = path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH) + "..." : path;
        String what = place.startsWith("[]")
                ? " has an element" + place.replaceFirst("^(\\[])+", "").replaceFirst("^\\.", " with the field ")
                : " has the field " + place.replaceFirst("^\\.", "");
        return "The kept state " + Text.quote(key) + (place.isEmpty() ? " " : what + ", which ") + getMessage();
    }
}
