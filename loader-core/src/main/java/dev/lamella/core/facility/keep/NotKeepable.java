package dev.lamella.core.facility.keep;

import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.text.Text;

/**
 * Says why a value cannot be kept or restored. As it propagates, it collects the path of the value, such as
 * {@code .players[].name}.
 */
final class NotKeepable extends Exception {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_PATH = 200;

    private String path = "";

    /**
     * {@code reason} continues a sentence that begins with the path, as in {@code is a Thread}. It never contains a
     * value, because a value may be a secret.
     */
    NotKeepable(String reason) {
        super(reason, null, false, false);
    }

    /**
     * Wraps a refusal. A framework that keeps data for a mod stores a refusal in place of data that it cannot keep. The
     * refusal's message is a complete sentence.
     */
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
