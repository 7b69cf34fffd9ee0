package dev.lamella.spring;

import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import java.security.Principal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.SecurityContext;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.core.env.Environment;

/** The Actuator endpoint {@code lamella}. It lists the mods and, if its own access key is unrestricted, runs console commands. */
@Endpoint(id = "lamella", defaultAccess = Access.READ_ONLY)
public final class LamellaEndpoint {
    private static final String ACCESS = "management.endpoint.lamella.access";

    private final Lamella lamella;
    private final boolean runsCommands;

    LamellaEndpoint(Lamella lamella, Environment environment) {
        this.runsCommands = environment.getProperty(ACCESS, Access.class) == Access.UNRESTRICTED;
        this.lamella = lamella;
    }

    /** What the console's {@code list} gives as JSON. */
    @ReadOperation
    public Map<String, Object> mods() {
        return lamella.console("list").data();
    }

    /** Runs a console line, and answers 409 if it fails. */
    @WriteOperation
    public WebEndpointResponse<Map<String, Object>> run(String command, SecurityContext security) {
        if (!runsCommands) {
            String message = "This endpoint can install code, so no default opens it. Set " + ACCESS + "=unrestricted.";
            return new WebEndpointResponse<>(Map.of("ok", false, "output", message), 403);
        }
        Principal user = security.getPrincipal();
        Reply reply = lamella.console(command, user == null ? "Actuator" : user.getName() + " through Actuator");
        Map<String, Object> body = new LinkedHashMap<>(reply.data());
        body.put("ok", reply.ok());
        body.put("output", reply.output());
        body.put(
                "problems",
                reply.problems().stream()
                        .map(problem -> Map.of(
                                "mod", problem.mod(), "code", problem.code().toString(), "message", problem.message()))
                        .toList());
        return new WebEndpointResponse<>(body, reply.ok() ? WebEndpointResponse.STATUS_OK : 409);
    }
}
