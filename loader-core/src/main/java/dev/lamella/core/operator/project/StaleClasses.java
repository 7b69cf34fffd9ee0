package dev.lamella.core.operator.project;

import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.text.BadInput;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds a class of a build that was compiled against an older form of another. What lies outside the build is taken on trust. */
final class StaleClasses {
    private final Map<String, CompiledClass> classes;
    private final Map<String, CompiledClass> previous;

    /** A class that has not changed is the same object in both. */
    StaleClasses(Map<String, CompiledClass> classes, Map<String, CompiledClass> previous) {
        this.classes = classes;
        this.previous = previous;
    }

    void requireNone() throws BadInput {
        for (Map.Entry<String, CompiledClass> user : new TreeMap<>(classes).entrySet()) {
            for (CompiledClass.Use use : user.getValue().uses()) {
                if (classes.containsKey(use.owner()) && !fits(user.getKey(), use)) {
                    throw stale(user.getKey(), use.owner(), use.name());
                }
            }
            if (!user.getValue().isAbstract()) {
                requireImplemented(user.getKey());
            }
        }
    }

    private static BadInput stale(String user, String owner, String member) {
        return new BadInput(user + ".class was compiled against an older " + owner + "." + member
                + " (if its source is gone, delete it)");
    }

    private boolean fits(String user, CompiledClass.Use use) {
        for (String name : use.name().equals("<init>") ? Set.of(use.owner()) : withSupertypes(use.owner())) {
            CompiledClass type = classes.get(name);
            Integer access = type == null ? null : type.members().get(use.member());
            if (access != null) {
                return mayReach(user, name, access) && !hasBecomeOrCeasedToBeStatic(user, name, use, access);
            }
            if (type == null && mayHave(name, use.name(), true)) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayReach(String user, String owner, int access) {
        if (Modifier.isPrivate(access)) {
            return user.replaceFirst("\\$.*", "").equals(owner.replaceFirst("\\$.*", ""));
        }
        return Modifier.isPublic(access)
                || Modifier.isProtected(access)
                || ModContent.packageOfResource(user).equals(ModContent.packageOfResource(owner));
    }

    /** That takes another instruction, so its user cannot have stayed the same. */
    @SuppressWarnings("ReferenceEquality")
    private boolean hasBecomeOrCeasedToBeStatic(String user, String owner, CompiledClass.Use use, int access) {
        CompiledClass before = previous.get(owner);
        return before != null
                && classes.get(user) == previous.get(user)
                && Modifier.isStatic(before.members().getOrDefault(use.member(), access)) != Modifier.isStatic(access);
    }

    private void requireImplemented(String className) throws BadInput {
        Set<String> types = withSupertypes(className);
        for (String type : types) {
            for (Map.Entry<String, Integer> member : membersOf(type).entrySet()) {
                if (Modifier.isAbstract(member.getValue())
                        && types.stream().noneMatch(other -> implementsIt(other, member.getKey()))) {
                    throw stale(className, type, member.getKey().replaceFirst("\\(.*", ""));
                }
            }
        }
    }

    private boolean implementsIt(String type, String method) {
        return classes.containsKey(type)
                ? !Modifier.isAbstract(membersOf(type).getOrDefault(method, Modifier.ABSTRACT))
                : mayHave(type, method.replaceFirst("\\(.*", ""), false);
    }

    private Map<String, Integer> membersOf(String className) {
        CompiledClass type = classes.get(className);
        return type == null ? Map.of() : type.members();
    }

    /** The class, then its supertypes as far as the build has them, and the first of those that it has not. */
    private Set<String> withSupertypes(String className) {
        Set<String> found = new LinkedHashSet<>();
        addWithSupertypes(className, found);
        return found;
    }

    private void addWithSupertypes(String className, Set<String> found) {
        CompiledClass type = classes.get(className);
        if (found.add(className) && type != null) {
            type.supertypes().forEach(supertype -> addWithSupertypes(supertype, found));
        }
    }

    /** Whether a class from elsewhere has a member of that name. Only the JDK's can be asked. */
    private static boolean mayHave(String className, String member, boolean orAbstract) {
        try {
            return Stream.<Class<?>>iterate(
                            Class.forName(className.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()),
                            Objects::nonNull,
                            Class::getSuperclass)
                    .flatMap(type -> Stream.<Member[]>of(
                            type.getMethods(), type.getFields(), type.getDeclaredMethods(), type.getDeclaredFields()))
                    .flatMap(Stream::of)
                    .anyMatch(found -> found.getName().equals(member)
                            && (orAbstract || !Modifier.isAbstract(found.getModifiers())));
        } catch (ClassNotFoundException ofALibraryOrAMod) {
            return true;
        }
    }
}
