package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DebuggerIT extends WithProcesses {
    /** Stands for a breakpoint: it takes several time-outs once the file is there. */
    private static final String PAUSE =
            "if (Files.exists(mod.dataDir().resolve(\"pause\"))) Thread.sleep(mod.runtime().callbackTimeout().toMillis() * 3);";

    @Test
    void nothingTimesOutWhileADebuggerIsAttachedAndOnlyThen() throws Exception {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 1}");
        home.add(mod("a").onEnable(PAUSE)
                .command("slow", "{ " + PAUSE + " return 1; }")
                .command("attached", "mod.runtime().isDebuggerAttached()"));
        Running running = lamella("run")
                .jvm("-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0")
                .start();
        Pattern address = Pattern.compile("at address: (\\d+)\\s");
        Running.eventually(() -> assertThat(running.out()).containsPattern(address));
        Running.eventually(() -> assertThat(send("attached").out()).startsWith("false"));
        home.write("mods/a/data/pause", "");
        assertThat(send("slow").err()).contains("did not finish");

        VirtualMachine debugged = attach(address.matcher(running.out())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
        assertThat(send("slow").succeeded().out()).startsWith("1");
        send("reload", "a").succeeded();

        debugged.dispose();
        Running.eventually(() -> assertThat(send("attached").out()).startsWith("false"));
        assertThat(send("slow").err()).contains("did not finish");
    }

    private Running.Ended send(Object... words) {
        return lamella("send").with(words).finish();
    }

    private static VirtualMachine attach(String port) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(port);
        return connector.attach(arguments);
    }
}
