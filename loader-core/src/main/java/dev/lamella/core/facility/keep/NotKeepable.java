package dev.lamella.core.facility.keep;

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

    NotKeepable in(String step) {
        path = step + path;
        return this;
    }

    String describe(String key) {
        String place = path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH) + "..." : path;
        String what = place.startsWith("[]")
                ? " has an element" + place.replaceFirst("^(\\[])+", "").replaceFirst("^\\.", " with the field ")
                : " has the field " + place.replaceFirst("^\\.", "");
        return "The kept state " + Text.quote(key) + (place.isEmpty() ? " " : what + ", which ") + getMessage();
    }
}
