package dev.lamella.core.loading.linkcheck;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a class or a lambda fits the supertypes that it has from another mod or the host. */
final class InheritanceRules {
    private InheritanceRules() {}

    /** Whether a foreign type can be a direct superclass, or else a direct interface. */
    static @Nullable LinkFault checkSupertype(FoundClass supertype, boolean asClass) {
        ClassBody body = supertype.outline.body(false);
        String cause;
        if (body == null) {
            return null;
        } else if (asClass == supertype.isInterface()) {
            cause = "declares as " + MemberRules.kindOf(supertype);
        } else if (supertype.is(ACC_FINAL)) {
            cause = "declares final";
        } else if (body.sealed) {
            // A sealed type permits only classes of its own module.
            cause = "declares sealed";
        } else {
            return null;
        }
        String action = (asClass ? "extends " : "implements ") + Signature.simpleName(supertype.name);
        return new LinkFault(IncompatibleClassChangeError.class, action, supertype.provider(), cause);
    }

    /** The final methods that a class overrides, and the inherited ones for which it has no single implementation. */
    static List<LinkFault> checkMethods(FoundClass type) {
        List<LinkFault> faults = new ArrayList<>();
        for (FoundClass above : type.hierarchy()) {
            FoundClass blamed = blamedFor(type, above);
            if (blamed == null) {
                continue;
            }
            for (Member method : above.methods()) {
                LinkFault fault = method.is(ACC_PRIVATE | ACC_STATIC) ? null : checkInherited(type, method, blamed);
                if (fault != null) {
                    faults.add(fault);
                }
            }
        }
        return faults;
    }

    /** The foreign type that brings a supertype in or, failing that, a foreign superclass that may have served it. */
    private static @Nullable FoundClass blamedFor(FoundClass type, FoundClass supertype) {
        if (supertype.isForeignTo(type)) {
            return supertype;
        }
        FoundClass superclass = null;
        for (FoundClass above : type.hierarchy()) {
            if (above.isForeignTo(type) && above.hierarchy().contains(supertype)) {
                return supertype.is(ACC_ABSTRACT) ? above : null;
            }
            if (superclass == null && above.isForeignTo(type) && !above.isInterface()) {
                superclass = above;
            }
        }
        return supertype.isInterface() ? superclass : null;
    }

    private static @Nullable LinkFault checkInherited(FoundClass type, Member method, FoundClass blamed) {
        if (method.is(ACC_FINAL)) {
            Member own = method.is(ACC_PUBLIC | ACC_PROTECTED) ? type.declared(method.signature()) : null;
            return own == null || own.is(ACC_PRIVATE | ACC_STATIC)
                    ? null
                    : new LinkFault(
                            LinkageError.class, "overrides " + method.text(), blamed.provider(), "declares final");
        }
        boolean needsSelecting = method.is(ACC_ABSTRACT) || method.declarer().isInterface();
        return needsSelecting && !type.is(ACC_ABSTRACT) ? checkSelected(type, method, blamed) : null;
    }

    /** The methods of its interface that a lambda leaves without an implementation. */
    static List<LinkFault> checkLambda(FoundClass implemented, Use.OfLambda lambda) {
        List<LinkFault> faults = new ArrayList<>();
        for (FoundClass above : implemented.hierarchy()) {
            for (Member method : above.methods()) {
                LinkFault fault = method.is(ACC_ABSTRACT) && !lambda.methods().contains(method.signature())
                        ? checkSelected(implemented, method, above.source.isJdk() ? implemented : above)
                        : null;
                if (fault != null) {
                    faults.add(fault);
                }
            }
        }
        return faults;
    }

    private static @Nullable LinkFault checkSelected(FoundClass type, Member method, FoundClass blamed) {
        List<Member> selected = Resolution.select(type, method);
        if (selected.size() > 1) {
            String first = Signature.simpleName(selected.get(0).declarer().name);
            String second = Signature.simpleName(selected.get(1).declarer().name);
            return new LinkFault(
                    IncompatibleClassChangeError.class,
                    "inherits " + selected.get(0).text(),
                    blamed.provider(),
                    "leaves as a default method of both " + first + " and " + second);
        }
        if (selected.isEmpty() || selected.get(0).is(ACC_ABSTRACT)) {
            Member open = selected.isEmpty() ? method : selected.get(0);
            return new LinkFault(
                    AbstractMethodError.class,
                    "does not implement " + open.text(),
                    blamed.provider(),
                    "leaves abstract");
        }
        return method.declarer().isInterface() && !selected.get(0).is(ACC_PUBLIC)
                ? new LinkFault(
                        IllegalAccessError.class,
                        "has no public " + method.text(),
                        blamed.provider(),
                        "leaves to it to implement")
                : null;
    }
}
