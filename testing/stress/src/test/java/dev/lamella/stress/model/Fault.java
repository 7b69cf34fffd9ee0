package dev.lamella.stress.model;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Problem.Code;
import java.io.IOException;

/**
 * Makes one call of a step throw.
 *
 * @param at which call, counted from 0
 * @param lasting whether that callback of that mod goes on throwing until the step ends, as in the roll-back
 */
record Fault(int at, Kind kind, boolean lasting) {
    enum Kind {
        EXCEPTION,
        REFUSAL,
        ERROR;

        void raise() throws IOException {
            switch (this) {
                case EXCEPTION -> throw new IOException("injected");
                case REFUSAL -> throw new ModRefusal("injected");
                case ERROR -> throw new StackOverflowError("injected");
            }
        }

        Code code() {
            return this == REFUSAL ? Code.REFUSED : Code.CALLBACK_FAILED;
        }
    }
}
