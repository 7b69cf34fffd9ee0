package dev.lamella.core.loading.linkcheck;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import dev.lamella.api.ModEntry;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ClassSource;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class as one class loader would define it. Within a check there is one object for each. */
final class FoundClass {
    final String name;
    final ClassSource source;
    final ClassOutline outline;

    private final ClassFinder finder;
    private @Nullable List<FoundClass> hierarchy;
    private boolean lacksSupertype;
    private @Nullable Boolean known;

    FoundClass(String name, ClassSource source, ClassOutline outline, ClassFinder finder) {
        this.name = name;
        this.source = source;
        this.outline = outline;
        this.finder = finder;
    }

    /** Who provides a package, as a message names them. */
    static String provider(ClassSource source, String packageName) {
        ModLayer layer = source.layer();
        if (layer != null) {
            return Text.title(layer.snapshot().manifest());
        }
        if (packageName.startsWith("org.slf4j")) {
            return "the shared SLF4J";
        }
        return packageName.equals(ModEntry.class.getPackageName()) ? "this Lamella" : "the host";
    }

    String provider() {
        return provider(source, packageName());
    }

    String packageName() {
        return ModContent.packageOfResource(name);
    }

    /** The name of its mod; empty for a class of the JDK or the host. */
    String mod() {
        ModLayer layer = source.layer();
        return layer == null ? "" : layer.snapshot().name();
    }

    /** Whether it belongs to the host, or to another mod than that of the other class. */
    boolean isForeignTo(FoundClass other) {
        return !source.isJdk() && !mod().equals(other.mod());
    }

    boolean is(int flags) {
        return (outline.access & flags) != 0;
    }

    boolean isInterface() {
        return is(ACC_INTERFACE);
    }

    boolean isReadable() {
        return outline.body(false) != null;
    }

    /** The class that a name means in this class's code. */
    @Nullable
    FoundClass find(String className) {
        return finder.find(source, className);
    }

    /** This class and every supertype that is there, the nearest first. */
    List<FoundClass> hierarchy() {
        if (hierarchy == null) {
            hierarchy = new ArrayList<>(List.of(this));
            for (int i = 0; i < hierarchy.size(); i++) {
                FoundClass below = hierarchy.get(i);
                for (String supertype : below.outline.supertypes) {
                    FoundClass above = below.find(supertype);
                    lacksSupertype |= above == null;
                    if (above != null && !hierarchy.contains(above)) {
                        hierarchy.add(above);
                    }
                }
            }
        }
        return hierarchy;
    }

    /** Whether all of its hierarchy is there and can be read. If not, nothing can be said of its members. */
    boolean isKnown() {
        if (known == null) {
            boolean readable = true;
            for (FoundClass type : hierarchy()) {
                readable &= type.isReadable();
            }
            known = readable && !lacksSupertype;
        }
        return known;
    }

    @Nullable
    Member declared(Signature signature) {
        ClassBody body = outline.body(false);
        Integer access = body == null ? null : body.members.get(signature);
        return access == null ? null : new Member(this, signature, access);
    }

    /** Its methods, less constructors and initializers. */
    List<Member> methods() {
        List<Member> methods = new ArrayList<>();
        ClassBody body = outline.body(false);
        if (body != null) {
            body.members.forEach((signature, access) -> {
                if (!signature.isField() && !signature.name().startsWith("<")) {
                    methods.add(new Member(this, signature, access));
                }
            });
        }
        return methods;
    }
}
