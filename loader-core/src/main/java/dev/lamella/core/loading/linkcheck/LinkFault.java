package dev.lamella.core.loading.linkcheck;

/**
 * Why a link would fail, in the parts of a sentence.
 *
 * @param error what the JVM would throw
 * @param action what the mod does, such as {@code calls long Bank.pay(String)}
 * @param provider whose class it is, such as {@code economy 2.0.0}
 * @param cause what is wrong with that class, such as {@code no longer has}
 */
record LinkFault(Class<? extends LinkageError> error, String action, String provider, String cause) {
    static String lacks(boolean had) {
        return had ? "no longer has" : "does not have";
    }

    String text() {
        return action + ", which " + provider + " " + cause;
    }
}
