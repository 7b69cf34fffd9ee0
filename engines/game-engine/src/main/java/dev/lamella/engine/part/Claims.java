package dev.lamella.engine.part;

import dev.lamella.api.Platform;
import dev.lamella.engine.declare.Blueprint;
import dev.lamella.engine.declare.Duty;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.declare.WrongDeclaration;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names that only one method may have: a remote method's on its side, and a command's in its manager. */
public final class Claims {
    private Claims() {}

    /**
     * Checks that these can be in the game together.
     *
     * @throws WrongDeclaration naming the later of two methods that claim the same
     */
    public static void requireDistinct(List<Blueprint> blueprints) {
        Map<Claim, Method> claimed = new HashMap<>();
        for (Blueprint blueprint : blueprints) {
            for (Duty duty : blueprint.duties()) {
                for (Claim claim : claims(blueprint, duty.role())) {
                    Method other = claimed.put(claim, duty.method());
                    if (other != null) {
                        throw new WrongDeclaration(
                                duty.method(), "is " + claim.words() + ", but so is " + WrongDeclaration.nameOf(other));
                    }
                }
            }
        }
    }

    /** {@code subject} tells apart two classes of one name. */
    private record Claim(String words, Object subject) {}

    private static List<Claim> claims(Blueprint blueprint, Role role) {
        if (role instanceof Role.Handler handler) {
            String words = "the handler of " + handler.command().getName() + " in " + blueprint.manager();
            return List.of(new Claim(words, handler.command()));
        }
        if (role instanceof Role.RemoteMethod remote) {
            return Stream.of(Platform.SERVER, Platform.CLIENT)
                    .filter(side -> side.runs(blueprint.side()))
                    .map(side -> new Claim("the remote method \"" + remote.name() + "\"", side))
                    .toList();
        }
        return List.of();
    }
}
