package dev.lamella.engine.net;

import java.util.concurrent.CompletionException;

/** Why a call failed, with its JSON-RPC code. The caller may see the message. */
final class RpcError extends RuntimeException {
    static final int NOT_JSON = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int NO_SUCH_METHOD = -32601;
    static final int WRONG_ARGUMENTS = -32602;
    static final int FAILED = -32803;

    /** Never sent: the connection ended, so the call may have run or not. */
    static final int LOST = 0;

    private static final long serialVersionUID = 1;

    private final int code;

    RpcError(String message) {
        this(FAILED, message);
    }

    RpcError(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    /** A failure, without what futures wrap around it. */
    static RpcError of(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        return cause instanceof RpcError error ? error : new RpcError(String.valueOf(cause.getMessage()));
    }

    int code() {
        return code;
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
