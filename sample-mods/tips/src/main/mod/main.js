const ModRefusal = Java.type("dev.lamella.api.ModRefusal");
const Bank = Java.type("dev.lamella.sample.economy.api.Bank");
const BalanceChanged = Java.type("dev.lamella.sample.economy.api.BalanceChanged");

function onEnable() {
    const bank = mod.services().find(Bank).orElseThrow();

    mod.commands().register("tip", "Passes coins on", {from: "string", to: "string", coins: "int"}, (sender, {from, to, coins}) => {
        if (coins <= 0) {
            throw new ModRefusal("A tip is at least one coin.");
        }
        if (!bank.transfer(from, to, coins)) {
            throw new ModRefusal(`${from} has only ${bank.balance(from)} coins.`);
        }
        return `${from} tipped ${to} ${coins} coins.`;
    });

    mod.events().on(BalanceChanged, event => {
        if (event.balance() === 0) {
            console.log(`${event.player()} could use a tip.`);
        }
    });
}
