package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Config;
import dev.lamella.api.Lang;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.lang.Translations;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.LocaleChain;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Finds the mistakes in a mod's settings and translations before any of its code has read them. */
public final class TextFileCheck {
    private final Home home;
    private final LocaleChain locales;

    public TextFileCheck(Home home, LocaleChain locales) {
        this.home = home;
        this.locales = locales;
    }

    /** Returns the problems that the {@code check} command reports for a mod. */
    public List<Problem> problemsOf(LinkedMod mod) {
        return Stream.of(ofSettings(mod, false), ofTranslations(mod))
                .flatMap(Optional::stream)
                .toList();
    }

    /**
     * Rejects the operation if a restarting mod would read a malformed {@code config.json}, or if an arriving mod has a
     * malformed translation.
     */
    public void require(List<LoadedMod> restarting, List<LinkedMod> arriving) throws Rejection {
        for (LoadedMod mod : restarting) {
            refuse(ofSettings(mod.linked, mod.settings().hasBeenRead()));
        }
        for (LinkedMod mod : arriving) {
            refuse(ofTranslations(mod));
        }
    }

    private static void refuse(Optional<Problem> problem) throws Rejection {
        if (problem.isPresent()) {
            throw new Rejection(problem.get());
        }
    }

    /** A mod that does not use {@code config} may read that file itself, by other rules. */
    private Optional<Problem> ofSettings(LinkedMod mod, boolean knownToUse) {
        try {
            ModSettings.checkSyntax(mod.candidate().modDir(), home);
            return Optional.empty();
        } catch (BadInput e) {
            return knownToUse || uses(mod, Config.class) ? problem(mod, e) : Optional.empty();
        }
    }

    private Optional<Problem> ofTranslations(LinkedMod mod) {
        String folder = home.label(mod.candidate().modDir());
        try {
            new Translations(mod.snapshot(), folder, locales);
            return Optional.empty();
        } catch (IllegalArgumentException unusable) {
            return badSyntax(mod, folder)
                    .or(() -> !mod.manifest().isNative() || uses(mod, Lang.class)
                            ? problem(mod, unusable)
                            : Optional.empty());
        }
    }

    /**
     * Checks only the syntax, which must be valid for any mod. A value that is not text is a problem only for a mod
     * that may ask for its translations.
     */
    private Optional<Problem> badSyntax(LinkedMod mod, String folder) {
        try {
            Translations.checkSyntax(mod.snapshot(), folder, locales);
            return Optional.empty();
        } catch (BadInput e) {
            return problem(mod, e);
        }
    }

    private static Optional<Problem> problem(LinkedMod mod, Exception cause) {
        return Optional.of(new Problem(mod.name(), Code.BAD_FILE, String.valueOf(cause.getMessage())));
    }

    /** Whether a class of the mod calls a method that returns that type. */
    private static boolean uses(LinkedMod mod, Class<?> type) {
        return mod.snapshot().contents().stream()
                .anyMatch(
                        content -> !ClassFile.mentioning(content, ")" + type.descriptorString(), ClassReader::getAccess)
                                .isEmpty());
    }
}
