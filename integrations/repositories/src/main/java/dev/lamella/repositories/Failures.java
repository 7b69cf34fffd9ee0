package dev.lamella.repositories;

import dev.lamella.api.ModRepositories.Coordinates;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.http.HttpTransporterException;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.ArtifactTransferException;
import org.eclipse.aether.transfer.ChecksumFailureException;
import org.eclipse.aether.transfer.MetadataNotFoundException;
import org.eclipse.aether.transfer.MetadataTransferException;

/** Words the resolver's exceptions for an operator. */
final class Failures {
    private Failures() {}

    /** Throws the first failure that says more than that a repository does not have the file. */
    static void requireOnlyAbsence(Coordinates artifact, List<Exception> failures, Path settings) throws IOException {
        for (Exception failure : failures) {
            if (!(failure instanceof ArtifactNotFoundException || failure instanceof MetadataNotFoundException)) {
                throw explain(artifact, failure, settings);
            }
        }
    }

    static IOException explain(Coordinates artifact, Exception failure, Path settings) {
        RemoteRepository repository = null;
        String reason = "";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ArtifactTransferException transfer) {
                repository = transfer.getRepository();
            } else if (cause instanceof MetadataTransferException transfer) {
                repository = transfer.getRepository();
            }
            reason = reason(cause, repository == null ? "" : repository.getId(), settings);
        }
        return new IOException(artifact + " cannot be fetched"
                + (repository == null ? "" : " from " + repository.getUrl()) + ": " + reason + ".");
    }

    private static String reason(Throwable cause, String id, Path settings) {
        String message = String.valueOf(cause.getMessage())
                .strip()
                .replaceAll("\\s+", " ")
                .replaceAll("\\.$", "");
        if (cause instanceof HttpTransporterException http) {
            return switch (http.getStatusCode()) {
                case 401, 403 ->
                    "it asks for a password, or has refused the one that it got (HTTP " + http.getStatusCode()
                            + "). Give it in a <server> with the id " + id + " in " + settings;
                case 407 -> "the proxy asks for a password. Give it in the <proxy> of " + settings;
                default -> "it has answered with the HTTP status " + http.getStatusCode();
            };
        } else if (cause instanceof ChecksumFailureException) {
            return "its checksum is wrong or missing, so the file may be damaged or swapped (" + message + ")";
        } else if (cause instanceof InterruptedIOException) {
            return "it has not answered in time";
        } else if (cause instanceof UnknownHostException) {
            return "its host is unknown";
        } else if (cause instanceof ConnectException) {
            return "it cannot be reached (" + message + ")";
        } else if (cause instanceof org.apache.http.ConnectionClosedException) {
            return "the download was cut short (" + message + ")";
        }
        return message;
    }
}
