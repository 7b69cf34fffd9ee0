package dev.lamella.core.facility.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a load's settings were made from at one moment. It never changes, and holds nothing of a mod. */
public final class SettingsSources {
    static final SettingsSources NONE = new SettingsSources(Map.of(), Map.of(), Map.of());

    /** The file, as far as it has been taken in. */
    private final Map<String, Object> file;

    /** The operator's live changes, by their paths and in their order. An empty one takes its key out. */
    private final Map<List<String>, Optional<Object>> changes;

    /** What each placeholder stood for, so that a change of one key changes no other. */
    final Map<String, String> placeholders;

    private SettingsSources(
            Map<String, Object> file, Map<List<String>, Optional<Object>> changes, Map<String, String> placeholders) {
        this.file = file;
        this.changes = changes;
        this.placeholders = placeholders;
    }

    /** The file with the live changes over it. */
    Map<String, Object> tree(Defaults defaults) {
        List<SettingsTree.Edit> edits = new ArrayList<>();
        changes.forEach(
                (path, json) -> edits.add(new SettingsTree.Edit(Key.of(defaults.type(), path), json.orElse(null))));
        return edited(edits, defaults);
    }

    /** What has been edited in the file since. */
    List<SettingsTree.Edit> editsIn(Map<String, Object> newFile, Defaults defaults) {
        return SettingsTree.differences(defaults.top(), file, newFile);
    }

    /** With a new file, whose placeholders are yet to be looked up. An edit of a key ends the live change of it. */
    SettingsSources withFile(Map<String, Object> newFile, Defaults defaults) {
        return new SettingsSources(
                newFile, changes.isEmpty() ? changes : changesBeside(editsIn(newFile, defaults)), Map.of());
    }

    /** With some of the edits of the file. */
    SettingsSources withEdits(List<SettingsTree.Edit> edits, Defaults defaults) {
        return new SettingsSources(edited(edits, defaults), changesBeside(edits), placeholders);
    }

    /** With live changes, which may be {@code saved} in the file too. */
    SettingsSources withChanges(List<SettingsTree.Edit> edits, boolean saved, Defaults defaults) {
        Map<List<String>, Optional<Object>> more = new LinkedHashMap<>(changes);
        for (SettingsTree.Edit edit : edits) {
            more.keySet().removeIf(path -> begins(path, edit.key().path()));
            more.put(edit.key().path(), Optional.ofNullable(edit.json()));
        }
        return new SettingsSources(saved ? edited(edits, defaults) : file, more, placeholders);
    }

    SettingsSources withPlaceholders(Map<String, String> values) {
        return new SettingsSources(file, changes, values);
    }

    private Map<String, Object> edited(List<SettingsTree.Edit> edits, Defaults defaults) {
        Map<String, Object> tree = file;
        for (SettingsTree.Edit edit : edits) {
            tree = SettingsTree.with(tree, edit, defaults);
        }
        return tree;
    }

    private Map<List<String>, Optional<Object>> changesBeside(List<SettingsTree.Edit> edits) {
        Map<List<String>, Optional<Object>> rest = new LinkedHashMap<>(changes);
        edits.forEach(
                edit -> rest.keySet().removeIf(path -> overlap(path, edit.key().path())));
        return rest;
    }

    /** Where a key's value comes from. {@code tree} is {@link #tree}. */
    String sourceOf(Key key, Map<String, Object> tree) {
        Object value = key.in(tree);
        if (value != null && value.equals(key.in(file))) {
            return "file";
        }
        return value != null && changes.keySet().stream().anyMatch(path -> overlap(path, key.path()))
                ? "console"
                : "default";
    }

    private static boolean overlap(List<String> one, List<String> other) {
        return begins(one, other) || begins(other, one);
    }

    private static boolean begins(List<String> path, List<String> start) {
        return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }
}
