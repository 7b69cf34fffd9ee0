package dev.lamella.core.loading.linkcheck;

import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ClassSource;
import dev.lamella.core.loading.layer.ModLayer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through the classes of one mod, and collects its broken links. */
final class ModLinks {
    private final ModLayer layer;
    private final ClassFinder finder;
    private final Predicate<String> inQuestion;
    private final ClassRules classRules;
    private final MemberRules memberRules;
    private final Map<String, Boolean> mattering = new HashMap<>();
    private final List<BrokenLink> broken = new ArrayList<>();

    /** {@code inQuestion} selects by name the mods whose classes need to be checked; the empty name is the host's. */
    ModLinks(ModLayer layer, ClassFinder finder, RunningCode running, Predicate<String> inQuestion) {
        this.layer = layer;
        this.finder = finder;
        this.inQuestion = inQuestion;
        this.classRules = new ClassRules(layer, finder, running);
        this.memberRules = new MemberRules(running);
    }

    List<BrokenLink> findBroken() {
        for (ModContent content : layer.snapshot().contents()) {
            for (FoundClass type : isIdleLogBackEnd(content) ? List.<FoundClass>of() : classesOf(content)) {
                try {
                    check(type);
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    // ASM reads a descriptor only when asked to, so a damaged one shows as late as this.
                }
            }
        }
        return broken;
    }

    /** A back end for SLF4J 1, which often comes with a library. Mods get the runtime's SLF4J, which never loads it. */
    private boolean isIdleLogBackEnd(ModContent content) {
        return content.has("org/slf4j/impl/StaticLoggerBinder.class")
                && layer.snapshot().libs().contains(content);
    }

    /** Leaves out each package that is a copy of one found earlier: what only the copy has is left over, and never runs. */
    private List<FoundClass> classesOf(ModContent content) {
        List<FoundClass> classes = new ArrayList<>();
        Set<String> copies = new HashSet<>();
        for (String file : content.classFiles()) {
            FoundClass type = finder.find(layer, file.substring(0, file.length() - ".class".length()));
            if (type != null && content.equals(type.source.content())) {
                classes.add(type);
            } else if (type == null || !layer.equals(type.source.layer())) {
                copies.add(ModContent.packageOfResource(file));
            }
        }
        if (!copies.isEmpty()) {
            classes.removeIf(type -> copies.contains(type.packageName()));
        }
        return classes;
    }

    /** Whether a link to this class can be broken: it is missing, or it or a supertype is of a mod in question. */
    private boolean matters(FoundClass user, String name) {
        Boolean known = mattering.get(name);
        if (known == null) {
            // Provisional, so that a circular hierarchy ends.
            mattering.put(name, false);
            known = findWhetherMatters(user, name);
            mattering.put(name, known);
        }
        return known;
    }

    private boolean findWhetherMatters(FoundClass user, String name) {
        List<ClassSource> sources = finder.sources(layer, name);
        if (!sources.isEmpty() && sources.get(0).isJdk()) {
            return false;
        }
        FoundClass type = user.find(name);
        if (type == null || type.isForeignTo(user)) {
            return type == null || inQuestion.test(type.mod());
        }
        for (String supertype : type.outline.supertypes) {
            if (matters(user, supertype)) {
                return true;
            }
        }
        return false;
    }

    private void check(FoundClass type) {
        boolean matters = false;
        for (String name : type.outline.mentioned) {
            matters = matters || matters(type, name);
        }
        ClassBody body = matters ? type.outline.body(true) : null;
        // A class that cannot be loaded runs none of its code.
        if (body == null || (matters(type, type.name) && !checkInheritance(type))) {
            return;
        }
        for (Use use : body.uses) {
            if (matters(type, use.owner())) {
                check(type, use);
            }
        }
    }

    /** Returns whether the class can be loaded. */
    private boolean checkInheritance(FoundClass type) {
        int before = broken.size();
        for (String name : type.outline.supertypes) {
            FoundClass supertype = type.find(name);
            LinkFault fault = classRules.check(type, name);
            if (fault == null && supertype != null && supertype.isForeignTo(type)) {
                fault = InheritanceRules.checkSupertype(supertype, name.equals(type.outline.superclass));
            }
            if (fault != null) {
                broken.add(new BrokenLink("extends " + name, fault, "in " + Signature.simpleName(type.name)));
            }
        }
        if (broken.size() > before || !type.isKnown()) {
            return false;
        }
        for (LinkFault fault : InheritanceRules.checkMethods(type)) {
            broken.add(new BrokenLink(fault.action(), fault, "in " + Signature.simpleName(type.name)));
        }
        return true;
    }

    private void check(FoundClass user, Use use) {
        LinkFault fault = classRules.check(user, use.owner());
        FoundClass owner = user.find(use.owner());
        if (fault == null && owner != null && owner.isKnown()) {
            if (use instanceof Use.OfMember member) {
                fault = user.isKnown() ? memberRules.check(user, owner, member) : null;
            } else if (use instanceof Use.OfLambda lambda) {
                fault = owner.isForeignTo(user) ? InheritanceRules.checkSupertype(owner, false) : null;
                for (LinkFault open :
                        fault == null ? InheritanceRules.checkLambda(owner, lambda) : List.<LinkFault>of()) {
                    broken.add(new BrokenLink(open.action(), open, place(user, use)));
                }
            }
        }
        add(fault, user, use);
    }

    private void add(@Nullable LinkFault fault, FoundClass user, Use use) {
        if (fault != null && !use.site().catches(fault.error())) {
            String member = use instanceof Use.OfMember of
                    ? " " + of.signature().name() + of.signature().descriptor()
                    : "";
            broken.add(new BrokenLink(use.owner() + member, fault, place(user, use)));
        }
    }

    /** The body of a lambda goes by the method that it is written in. */
    private static String place(FoundClass user, Use use) {
        String method = use.site().method().replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1");
        return "from " + Signature.simpleName(user.name) + "." + method;
    }
}
