package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Recognises jars that are packed for another launcher, whose content no class loader would find. */
public final class JarLayout {

    private JarLayout() {}

    public static void refuseExecutable(ModContent jar) throws BadInput {
        for (String name : jar.packages()) {
            if (name.startsWith("BOOT-INF.classes")) {
                throw new BadInput(
                        jar.label() + " is an executable Spring Boot jar, with its classes under BOOT-INF/classes/. "
                                + "Use the plain jar that the build also makes (NAME.jar.original or NAME-plain.jar), and put the jars of "
                                + "BOOT-INF/lib/ into the mod's lib/ folder.");
            }
        }
    }

    /** Any warning for a mod's entry jar that has other jars in it. They may be meant as resources, so it still loads. */
    public static List<String> nestedJars(ModContent jar, String mod) {
        List<String> nested = new ArrayList<>();
        for (String name : jar.names()) {
            if (name.endsWith(".jar")) {
                nested.add(Text.printable(name));
            }
        }
        Collections.sort(nested);
        return nested.isEmpty()
                ? List.of()
                : List.of(jar.label() + " has " + Text.list(nested)
                        + " inside, but a jar in a jar is not on the class path. "
                        + "Put a library into the lib/ folder of " + mod + ", or shade it into the jar.");
    }
}
