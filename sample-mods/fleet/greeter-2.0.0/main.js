function onEnable() {
    mod.commands().register("greet", "Says hello", () => "Hello again");
}

// This version starts, and fails its probation.
function checkHealth() {
    throw new (Java.type("dev.lamella.api.ModRefusal"))("the greetings are missing");
}
