package dev.lamella.core.loading.linkcheck;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Decides whether a use of a field, a method or a constructor would link. */
final class MemberRules {
    private final RunningCode running;

    MemberRules(RunningCode running) {
        this.running = running;
    }

    /** {@code owner} is a foreign class, or one of the user's mod with a foreign supertype. */
    @Nullable
    LinkFault check(FoundClass user, FoundClass owner, Use.OfMember use) {
        boolean foreign = owner.isForeignTo(user);
        if (foreign && !use.signature().isField() && use.onInterface() != owner.isInterface()) {
            return fault(IncompatibleClassChangeError.class, use, owner, "declares in " + kindOf(owner));
        }
        if (foreign && use.opcode() == NEW && owner.is(ACC_ABSTRACT)) {
            return fault(InstantiationError.class, use, owner, "declares in an abstract class");
        }
        Member member = Resolution.resolve(owner, use.signature());
        if (member == null) {
            return foreign || !use.signature().isConstructor() ? missing(user, owner, use) : null;
        }
        FoundClass declarer = member.declarer();
        return foreign || declarer.isForeignTo(user) ? checkFound(user, owner, member, use) : null;
    }

    static String kindOf(FoundClass type) {
        return type.isInterface() ? "an interface" : "a class";
    }

    private @Nullable LinkFault checkFound(FoundClass user, FoundClass owner, Member member, Use.OfMember use) {
        FoundClass blamed = member.declarer().source.isJdk() ? owner : member.declarer();
        int opcode = use.opcode();
        if (member.is(ACC_STATIC) != (opcode == GETSTATIC || opcode == PUTSTATIC || opcode == INVOKESTATIC)) {
            String cause = member.is(ACC_STATIC) ? "declares static" : "does not declare static";
            return fault(IncompatibleClassChangeError.class, use, blamed, cause);
        }
        // A foreign class has another loader, and so is never in the user's package or nest.
        if (!member.is(ACC_PUBLIC) && !(member.is(ACC_PROTECTED) && reachesProtected(user, owner, member, use))) {
            String access =
                    member.is(ACC_PRIVATE) ? "private" : member.is(ACC_PROTECTED) ? "protected" : "package-private";
            return fault(IllegalAccessError.class, use, blamed, "declares " + access);
        }
        if (writes(use) && member.is(ACC_FINAL)) {
            return fault(IllegalAccessError.class, use, blamed, "declares final");
        }
        if (opcode == INVOKESPECIAL && member.is(ACC_ABSTRACT)) {
            return fault(AbstractMethodError.class, use, blamed, "declares abstract");
        }
        // The JVM's loader constraints: both sides must mean the same classes by the names in the descriptor.
        for (String name : UseCollector.classesIn(use.signature().descriptor())) {
            FoundClass mine = UseCollector.isJava(name) ? null : user.find(name);
            FoundClass theirs = mine == null ? null : member.declarer().find(name);
            if (theirs != null && !theirs.equals(mine)) {
                return fault(
                        LinkageError.class, use, blamed, "declares with another copy of " + name.replace('/', '.'));
            }
        }
        return null;
    }

    private boolean reachesProtected(FoundClass user, FoundClass owner, Member member, Use.OfMember use) {
        if (use.opcode() == NEW || !user.hierarchy().contains(member.declarer())) {
            return false;
        }
        if (member.is(ACC_STATIC) || owner.hierarchy().contains(user)) {
            return true;
        }
        // Named through a superclass, it must be used on an object of the user's own class. Only the verifier knows
        // whether it is, but a call that was compiled against a public method names the class of its object.
        Member was = use.opcode() == INVOKEVIRTUAL ? running.resolve(owner, use.signature()) : null;
        return user.hierarchy().contains(owner) && (was == null || !was.is(ACC_PUBLIC));
    }

    /** Blames the class that is named. For an inherited member, that is the supertype most likely to have had it. */
    private LinkFault missing(FoundClass user, FoundClass owner, Use.OfMember use) {
        Member was = running.resolve(owner, use.signature());
        String formerMod =
                was == null || owner.isForeignTo(user) ? null : was.declarer().mod();
        FoundClass blamed = owner.hierarchy().stream()
                .filter(type -> type.isForeignTo(user))
                .min(Comparator.comparing((FoundClass type) -> !type.equals(owner))
                        .thenComparing(type -> !type.mod().equals(formerMod))
                        .thenComparing(type -> type.mod().isEmpty()))
                .orElse(owner);
        return new LinkFault(
                use.signature().isField() ? NoSuchFieldError.class : NoSuchMethodError.class,
                action(use, blamed.name),
                blamed.provider(),
                LinkFault.lacks(running.resolve(blamed, use.signature()) != null));
    }

    private static LinkFault fault(
            Class<? extends LinkageError> error, Use.OfMember use, FoundClass blamed, String cause) {
        return new LinkFault(error, action(use, blamed.name), blamed.provider(), cause);
    }

    private static String action(Use.OfMember use, String owner) {
        String verb = !use.signature().isField() ? "calls " : writes(use) ? "writes " : "reads ";
        return verb + use.signature().in(owner);
    }

    private static boolean writes(Use.OfMember use) {
        return use.opcode() == PUTFIELD || use.opcode() == PUTSTATIC;
    }
}
