package dev.lamella.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.manifest.ManifestReader;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.BadInput;
import java.nio.file.Path;
import java.util.List;

final class ManifestTarget implements Target {
    private static final Path MODS = Path.of("mods");

    @Override
    public boolean read(byte[] input) {
        try {
            var reader = new ManifestReader(input, "manifest.json", HeapBudget.quarter());
            Manifest manifest = reader.read(true);
            reader.warnings().forEach(Target::refused);
            // Only the shape of a path counts here, and not every locale can name every file.
            Path folder = MODS.resolve(ascii(manifest.name())).normalize();
            Path entry = folder.resolve(ascii(manifest.entry().orElseThrow())).normalize();
            assertThat(folder).hasParentRaw(MODS);
            assertThat(entry).startsWithRaw(folder).isNotEqualTo(folder);
            return true;
        } catch (BadInput e) {
            assertThat(e.getMessage()).contains("manifest.json");
            return Target.refused(e.getMessage());
        }
    }

    private static String ascii(String path) {
        return path.replaceAll("[^\\p{ASCII}]", "_");
    }

    @Override
    public List<byte[]> corpus() {
        return Target.texts(
                """
                {"name": "shop", "entry": "bin/shop.jar", "type": "native", "version": "1.2.3", "platform": "server",
                 "passive": true, "loadingPhase": "preDefault", "author": "A", "description": "\\u00e9\\n",
                 "extraInfo": {"a": "b", "n": 1.5e3}, "dependencies": ["a", {"name": "b", "version": "^1"}],
                 "optionalDependencies": null, "conflicts": [{"name": "c", "version": "1.2.3"}], "loadBefore": []}""",
                "\ufeff/* a */ {\"NAME\": \"a\", // b\r\n \"entry\": \"a.js\", \"verison\": 1}",
                "{\"name\": \"a\", \"name\": \"b\"}",
                "{\"name\": \"..\", \"entry\": \"../a\"}",
                "{\"name\": \"a\", \"entry\": \"a\", \"version\": \"${version}\"}",
                "[[[",
                "");
    }
}
