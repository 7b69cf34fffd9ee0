function onEnable() {
    mod.commands().register("greet", "Says hello", () => "Hello");
}
