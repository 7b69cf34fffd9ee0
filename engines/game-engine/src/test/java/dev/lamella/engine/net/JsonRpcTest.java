package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonRpcTest {
    private final List<String> sent = new ArrayList<>();
    private final List<String> called = new ArrayList<>();
    private final JsonRpc rpc = new JsonRpc(sent::add);

    private void receive(String text) {
        rpc.receive(text.replace('\'', '"').replace("@", "\"jsonrpc\":\"2.0\""), (method, arguments, bytes) -> {
            called.add(method);
            return method.equals("count")
                    ? CompletableFuture.completedFuture(new JsonPrimitive(arguments.size()))
                    : CompletableFuture.failedFuture(new RpcError(RpcError.NO_SUCH_METHOD, "no"));
        });
    }

    /** Each reply as its id and its result or its error's code. */
    private String replies() {
        return String.join(" ", sent)
                .replaceAll("\"jsonrpc\":\"2.0\",|,\"message\":\"[^\"]*\"|\"(id|result|error|code)\":|[{}\"]", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {@,'id':1,'method':'count','params':[5,6]}                          | 1,2
        {@,'id':'a','method':'count'}                                       | a,0
        {@,'id':null,'method':'other'}                                      | null,-32601
        {@,'id':1,'method':'count','params':{}}                             | 1,-32602
        {@,'method':'count'}                                                | ``
        {@,'id':7,'result':1}                                               | ``
        {@,'id':1,'method':                                                 | null,-32700
        hello                                                               | null,-32700
        ``                                                                  | null,-32700
        {@,'id':1,'method':'count'} x                                       | null,-32700
        {'id':1,'method':'count'}                                           | 1,-32600
        {@,'id':[],'method':'count'}                                        | null,-32600
        []                                                                  | null,-32600
        [1,{@,'id':2,'method':'count'},{@,'method':'count'},[]]             | [null,-32600,2,0,null,-32600]
        [{@,'method':'count'},{@,'method':'other'}]                         | ``
        """)
    void answersAsTheSpecificationAsks(String request, String expected) {
        receive(request);
        assertThat(replies()).isEqualTo(expected);
    }

    @Test
    void runsANotification() {
        receive("{@,'method':'count'}");
        assertThat(called).containsExactly("count");
    }

    @Test
    void refusesABatchOrANestingPastItsLimit() {
        receive("[" + "{@,'method':'count'},".repeat(1000) + "1]");
        receive("[".repeat(100_000) + "]".repeat(100_000));
        assertThat(replies()).isEqualTo("null,-32600 null,-32700");
        assertThat(called).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-Length: 2\r\n\r\né", "\r\ncontent-length:2\nContent-Type: application/json\n\né"})
    void readsAFrameAsPeopleTypeIt(String frame) throws IOException {
        assertThat(Frames.read(new ByteArrayInputStream(frame.getBytes(UTF_8)), 2))
                .isEqualTo("é");
    }
}
