package dev.lamella.sample.page;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModType;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;

/** Makes a mod of a text file: a command, named after the mod, shows the text. */
@ModType("page")
public final class PageManager implements ModManager {
    public PageManager() {}

    @Override
    public ModEntry load(ModContext page) throws IOException {
        // Read here and register later: a reload calls this while the old version still has the command.
        String text = read(page);
        return new ModEntry() {
            @Override
            public void onEnable(ModContext mod) {
                mod.commands().register(mod.name(), mod.manifest().description().orElse("Shows a page"), args -> text);
            }
        };
    }

    private static String read(ModContext page) throws IOException {
        String entry = page.manifest().entry().orElseThrow(() -> new ModRefusal("A page needs an \"entry\"."));
        try {
            String text = Files.readString(page.codeDir().resolve(entry));
            return text.replaceFirst("^\uFEFF", "").replaceAll("\\R", "\n").stripTrailing();
        } catch (CharacterCodingException e) {
            throw new ModRefusal(entry + " is not UTF-8. Save it as UTF-8.");
        }
    }
}
