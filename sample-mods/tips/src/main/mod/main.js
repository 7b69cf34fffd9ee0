const ModRefusal = Java.type("dev.lamella.api.ModRefusal");
const Bank = Java.type("dev.lamella.sample.economy.api.Bank");
const BalanceChanged = Java.type("dev.lamella.sample.economy.api.BalanceChanged");

function onEnable() {
    const bank = mod.services().find(Bank).orElseThrow();

    mod.commands().register("tip", "Passes coins on: tip FROM TO COINS", args => {
        const [from, to, coins] = args;
        if (args.length !== 3 || !/^\d{1,15}$/.test(coins)) {
            throw new ModRefusal("Usage: tip FROM TO COINS");
        }
        if (!bank.transfer(from, to, Number(coins))) {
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
