package dev.lamella.runtime;

/** The options of the command line. */
enum Option {
    HOME(
            "--home",
            "DIR",
            "The home: the folder with mods/ in it. Default: the current folder, or with --dev PROJECT/run."),
    PLATFORM("--platform", "P", "server, client or universal. Default: as lamella.json says, else server."),
    WORLD("--world", "NAME", "The world to enter at the start."),
    SET("--set", "KEY=VALUE", "An option for the mods to read. May be repeated."),
    WATCH("--watch", "", "Load, reload and unload mods as their files change."),
    LOCK_FILE("--lock", "FILE", "Apply a lock file after the start, and whenever it changes."),
    PRUNE("--prune", "", "Remove the mods that the lock file does not list."),
    DRY_RUN("--dry-run", "", "Make every check, and say what would change."),
    DEV("--dev", "PROJECT", "Run a project's mod from its classes, and reload it after each build. May be repeated."),
    JSON("--json", "", "Answer in JSON, one line an answer."),
    CASCADE("--cascade", "", "Remove it even if other mods need it."),
    FORCE("--force", "", "Go on even if that breaks a link between mods."),
    FORMAT("--format", "FORMAT", "tree (the default), or dot for Graphviz."),
    TYPE(
            "--type",
            "TYPE",
            "java (the default) for a Maven project, js for a script, game for a game, or spring for a Spring Boot mod.");

    final String flag;
    final String valueLabel;
    final String help;

    Option(String flag, String valueLabel, String help) {
        this.flag = flag;
        this.valueLabel = valueLabel;
        this.help = help;
    }

    boolean takesValue() {
        return !valueLabel.isEmpty();
    }

    boolean repeats() {
        return this == SET || this == DEV;
    }
}
