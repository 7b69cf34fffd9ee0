package dev.lamella.benchmark.generate;

import dev.lamella.testkit.TestJar;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the mods of the real home do as they start. Each gives one library a small task of the kind for which it is made.
 *
 * @param realJars the folder of the libraries
 * @param compiled the folder for the jars that call them
 */
record RealHome(Path realJars, Path compiled) {
    /** The names of a library's jars, the text of the result that it must give, and the code that calls it. */
    private record Use(String artifacts, String answer, String code) {}

    private static final List<Use> USES = List.of(
            new Use("jackson-databind jackson-core jackson-annotations", "[1,{\"two\":3}]", """
                    var json = new com.fasterxml.jackson.databind.ObjectMapper();
                    return json.writeValueAsString(json.readValue(text, List.class));
                    """),
            new Use("gson", "1.0", """
                    var json = new com.google.gson.Gson();
                    return json.toJson(json.fromJson(text, List.class).get(0));
                    """),
            new Use("guava failureaccess", "[a x 2, b]", """
                    var cache = com.google.common.cache.CacheBuilder.newBuilder().maximumSize(10).<String, Object>build();
                    return cache.get("words", () -> com.google.common.collect.ImmutableMultiset.copyOf(
                            com.google.common.base.Splitter.on(' ').split("a b a")));
                    """),
            new Use("h2", "400", """
                    try (var database = new org.h2.Driver().connect("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE", new Properties());
                            var sql = database.createStatement()) {
                        sql.execute("create table prices (item varchar primary key, cents int)");
                        sql.execute("insert into prices values ('tea', 400)");
                        var sum = sql.executeQuery("select sum(cents) from prices");
                        return sum.next() ? sum.getInt(1) : 0;
                    }
                    """),
            new Use("commons-lang3", "1 minute 1 second", """
                    return org.apache.commons.lang3.StringUtils.capitalize(
                            org.apache.commons.lang3.time.DurationFormatUtils.formatDurationWords(61_000, true, true));
                    """),
            new Use("jsoup", "Tea", """
                    return org.jsoup.Jsoup.parse("<ul><li class=new>Tea<li>Coffee</ul>").select("li.new").text();
                    """),
            new Use("snakeyaml", "prices: {tea: 4}", """
                    var yaml = new org.yaml.snakeyaml.Yaml();
                    return yaml.dump(yaml.load("prices: {tea: 4}")).strip();
                    """),
            new Use("freemarker", "Tea", """
                    var page = new java.io.StringWriter();
                    new freemarker.template.Template("page", "<#list items as item>${item?cap_first}</#list>",
                            new freemarker.template.Configuration(freemarker.template.Configuration.VERSION_2_3_32))
                            .process(Map.of("items", List.of("tea")), page);
                    return page;
                    """),
            new Use("commonmark", "<p><em>Tea</em></p>", """
                    return org.commonmark.renderer.html.HtmlRenderer.builder().build()
                            .render(org.commonmark.parser.Parser.builder().build().parse("*Tea*")).strip();
                    """),
            new Use("caffeine", "3", """
                    return com.github.benmanes.caffeine.cache.Caffeine.newBuilder().maximumSize(10)
                            .expireAfterWrite(java.time.Duration.ofMinutes(1)).<String, Integer>build(String::length).get("tea");
                    """),
            new Use("joda-time", "2020-01-01T13:00:00.000+01:00", """
                    return org.joda.time.DateTime.parse("2020-01-01T12:00Z").withZone(org.joda.time.DateTimeZone.forID("Europe/Paris"));
                    """),
            new Use("commons-math3", "2.0 3.0", """
                    var prices = new org.apache.commons.math3.stat.descriptive.DescriptiveStatistics(new double[] {1, 2, 6});
                    return prices.getPercentile(50) + " " + prices.getMean();
                    """),
            new Use("commons-collections4", "[1:tea,1:team]", """
                    var words = new org.apache.commons.collections4.trie.PatriciaTrie<>(Map.of("tea", 1, "team", 2, "coffee", 3));
                    return new org.apache.commons.collections4.bag.TreeBag<>(words.prefixMap("te").keySet());
                    """),
            new Use("commons-codec", "ba7816bfR163", """
                    return org.apache.commons.codec.digest.DigestUtils.sha256Hex("abc").substring(0, 8)
                            + new org.apache.commons.codec.language.Soundex().encode("Robert");
                    """),
            new Use("core", "29", """
                    return new com.google.zxing.qrcode.QRCodeWriter().encode("tea", com.google.zxing.BarcodeFormat.QR_CODE, 0, 0).getWidth();
                    """),
            new Use("libphonenumber", "true", """
                    var numbers = com.google.i18n.phonenumbers.PhoneNumberUtil.getInstance();
                    return numbers.isValidNumber(numbers.parse("020 7946 0000", "GB"));
                    """),
            new Use("config", "PT2S", """
                    return com.typesafe.config.ConfigFactory.parseString("wait = 2s, shop { wait = ${wait} }").resolve().getDuration("shop.wait");
                    """),
            new Use("rxjava reactive-streams", "[16, 18, 20]", """
                    return io.reactivex.rxjava3.core.Flowable.range(1, 10).filter(n -> n > 7).map(n -> n * 2).toList().blockingGet();
                    """),
            new Use("lucene-core", "1", """
                    var index = new org.apache.lucene.store.ByteBuffersDirectory();
                    try (var writer = new org.apache.lucene.index.IndexWriter(index, new org.apache.lucene.index.IndexWriterConfig())) {
                        writer.addDocument(List.of(new org.apache.lucene.document.TextField("name", "Green tea", org.apache.lucene.document.Field.Store.YES)));
                    }
                    return new org.apache.lucene.search.IndexSearcher(org.apache.lucene.index.DirectoryReader.open(index))
                            .count(new org.apache.lucene.search.TermQuery(new org.apache.lucene.index.Term("name", "tea")));
                    """),
            new Use("protobuf-java", "seconds: 4", """
                    var message = com.google.protobuf.Timestamp.newBuilder().setSeconds(4).build();
                    return com.google.protobuf.Timestamp.parseFrom(message.toByteArray()).toString().strip();
                    """));

    Library use(int index) {
        Use use = USES.get(index);
        List<Path> jars = Stream.of(use.artifacts().split(" ", -1))
                .map(artifact -> realJars.resolve(artifact + ".jar"))
                .toList();
        return compile("use" + (char) ('a' + index), jars, use.code(), use.answer());
    }

    /** Waits for the greeting of the {@link SlowServer}. */
    Library serverCall() {
        return compile("client", List.of(), """
                try (var server = new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("%s")))) {
                    return new String(server.getInputStream().readAllBytes());
                }
                """.formatted(SlowServer.PORT), SlowServer.GREETING);
    }

    private Library compile(String name, List<Path> libraries, String code, String answer) {
        Path jar = compiled.resolve(name + ".jar");
        if (Files.notExists(jar)) {
            new TestJar()
                    .against(libraries)
                    .source(name + ".Use", """
                    import java.util.*;
                    public class Use {
                        public static String run(String text) throws Exception { return String.valueOf(result(text)); }
                        static Object result(String text) throws Exception { %s }
                    }
                    """.formatted(code))
                    .writeTo(jar);
        }
        List<Path> jars = new ArrayList<>(libraries);
        jars.add(jar);
        return new Library(name, jars, name + "/Use", "run", Libraries.ECHO, answer);
    }
}
