package dev.lamella.core.loading.linkcheck;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds members in a hierarchy by the rules of the JVM's specification, 5.4.3 and 5.4.6. */
final class Resolution {
    private Resolution() {}

    /** The member that a reference through this class means. */
    static @Nullable Member resolve(FoundClass owner, Signature signature) {
        Member own = owner.declared(signature);
        if (own != null || signature.isConstructor()) {
            return own;
        }
        if (signature.isField()) {
            return inheritedField(owner, signature, new ArrayList<>());
        }
        for (FoundClass type : owner.hierarchy()) {
            Member method = type.isInterface() ? null : type.declared(signature);
            // An interface has only the public methods of Object.
            if (method != null && (!owner.isInterface() || method.is(ACC_PUBLIC))) {
                return method;
            }
        }
        List<Member> inherited = fromInterfaces(owner, signature);
        return inherited.isEmpty() ? null : inherited.get(0);
    }

    /** The interfaces come before the superclass. {@code seen} ends the search in a circular hierarchy. */
    private static @Nullable Member inheritedField(FoundClass type, Signature signature, List<FoundClass> seen) {
        List<String> supertypes = type.outline.supertypes;
        Member field = type.declared(signature);
        seen.add(type);
        for (int i = 1; field == null && i <= supertypes.size(); i++) {
            FoundClass above = type.find(supertypes.get(i % supertypes.size()));
            field = above == null || seen.contains(above) ? null : inheritedField(above, signature, seen);
        }
        return field;
    }

    /** What a call of an inherited method would run on an object of this class: one method, unless defaults clash. */
    static List<Member> select(FoundClass type, Member called) {
        for (FoundClass above : type.hierarchy()) {
            Member method = above.isInterface() ? null : above.declared(called.signature());
            boolean mayOverride = called.is(ACC_PUBLIC | ACC_PROTECTED) || !above.isForeignTo(called.declarer());
            if (method != null && !method.is(ACC_PRIVATE | ACC_STATIC) && mayOverride) {
                return List.of(method);
            }
        }
        return fromInterfaces(type, called.signature());
    }

    /** The default methods that no other interface overrides; if there is none, one abstract method. */
    private static List<Member> fromInterfaces(FoundClass type, Signature signature) {
        List<Member> all = new ArrayList<>();
        for (FoundClass above : type.hierarchy()) {
            Member method = above.isInterface() ? above.declared(signature) : null;
            if (method != null && !method.is(ACC_PRIVATE | ACC_STATIC)) {
                all.add(method);
            }
        }
        List<Member> defaults = new ArrayList<>();
        List<Member> abstracts = List.of();
        for (Member method : all) {
            if (isOverridden(method, all)) {
                continue;
            }
            if (method.is(ACC_ABSTRACT)) {
                abstracts = List.of(method);
            } else {
                defaults.add(method);
            }
        }
        return defaults.isEmpty() ? abstracts : defaults;
    }

    private static boolean isOverridden(Member method, List<Member> others) {
        for (Member other : others) {
            // A class is the first of its own hierarchy.
            if (other.declarer().hierarchy().indexOf(method.declarer()) > 0) {
                return true;
            }
        }
        return false;
    }
}
