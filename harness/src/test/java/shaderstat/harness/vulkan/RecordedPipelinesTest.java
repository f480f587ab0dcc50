package shaderstat.harness.vulkan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.cache.CacheFile;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.stats.Status;

/** State that the sample archives lack. Entries are JSON with ' for ", and are named by small hashes. */
class RecordedPipelinesTest {
    private static final String VERTEX = "{'stage':1,'name':'main','module':'a1'}";
    private static final String FRAGMENT = "{'stage':16,'name':'main','module':'a2'}";
    private static final String STATE = """
            'layout':'b1','inputAssemblyState':{'topology':3},'rasterizationState':{'lineWidth':1.0},
            'vertexInputState':{'bindings':[{'stride':24}],
            'attributes':[{'format':109},{'location':1,'format':103,'offset':16}]},
            'viewportState':{'viewportCount':1,'scissorCount':1},'dynamicState':{'dynamicState':[0,1]},
            'multisampleState':{'rasterizationSamples':1},'colorBlendState':{'attachments':[{'colorWriteMask':15}]}""";
    private static final String PLAIN =
            "{'flags':0,'renderPass':'c1','stages':[" + VERTEX + "," + FRAGMENT + "]," + STATE + "}";

    private static final Map<Long, SpirvModule> MODULES = new HashMap<>();
    private static Backend backend;

    private final Map<Long, String> entries = new HashMap<>(Map.of(
            0xb1L, "'pipelineLayouts':{'b1':{'setLayouts':['b2']}}",
            0xb2L, """
                    'setLayouts':{'b2':{'bindings':[{'binding':0,'descriptorType':1,'descriptorCount':1,'stageFlags':16,
                    'immutableSamplers':['d1']}]}}""",
            0xd1L, "'samplers':{'d1':{}}",
            0xc1L, """
                    'renderPasses':{'c1':{'attachments':[{'format':37,'samples':1,'finalLayout':2}],
                    'subpasses':[{'colorAttachments':[{'attachment':0,'layout':2}]}]}}"""));
    private String application = "{}";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        backend = Radv.navi21("--env", "RADV_PERFTEST=gpl");
        MODULES.put(0xa1L, compile(folder.resolve("a.vert"), """
                layout(location = 0) in vec4 p;
                layout(location = 1) in vec2 q;
                layout(location = 0) out vec2 uv;
                void main() { gl_Position = p; uv = q; }"""));
        MODULES.put(0xa2L, compile(folder.resolve("a.frag"), """
                layout(binding = 0) uniform sampler2D t;
                layout(location = 0) in vec2 uv;
                layout(location = 0) out vec4 o;
                void main() { o = texture(t, uv); }"""));
    }

    @AfterAll
    static void close() {
        if (backend != null) {
            backend.close();
        }
    }

    @Test
    void dynamicRenderingGivesTheCodeOfAnEqualRenderPass() {
        String rendering = "'pNext':[{'sType':1000044002,'colorAttachmentFormats':[37]}]";
        String dynamic = PLAIN.replace("'renderPass':'c1'", "'renderPass':'0000000000000000'," + rendering);
        assertThat(statistic(dynamic, "fs", "Hash")).isEqualTo(statistic(PLAIN, "fs", "Hash"));
        assertThat(statistic(dynamic.replace("[37]", "[109]"), "fs", "Hash"))
                .isNotEqualTo(statistic(PLAIN, "fs", "Hash"));
    }

    @Test
    void aPipelineLinkedFromLibrariesHasTheirStages() {
        // LIBRARY and RETAIN_LINK_TIME_OPTIMIZATION_INFO; the halves are vertex input and shading, and the rest.
        String library = "'graphicsPipelines':{'e':{'flags':8390656,'renderPass':'c1','stages':[%s]," + STATE
                + ",'pNext':[{'sType':1000320002,'flags':%d}]}}";
        entries.put(0xe1L, library.formatted(VERTEX, 3));
        entries.put(0xe2L, library.formatted(FRAGMENT, 12));
        Outcome linked = run("{'flags':1024,'layout':'b1','pNext':[{'sType':1000290000,'libraries':['e1','e2']}]}");
        assertThat(linked.executables())
                .as(linked.reason())
                .extracting(Executable::stage)
                .containsExactly("vs", "fs");
    }

    @Test
    void aSamplersColourConversionIsCompiledIn() {
        long plain = statistic(PLAIN, "fs", "Instructions");
        entries.put(0xd1L, """
                'samplers':{'d1':{'pNext':[{'sType':1000156000,'format':1000156003,'ycbcrModel':2,'ycbcrRange':1,
                'components':[0,0,0,0]}]}}""");
        assertThat(statistic(PLAIN, "fs", "Instructions")).isGreaterThan(plain);
    }

    @Test
    void recordedRobustnessChangesTheCode() {
        long plain = statistic(PLAIN, "vs", "Hash");
        application = "{'physicalDeviceFeatures':{'robustBufferAccess':1}}";
        assertThat(statistic(PLAIN, "vs", "Hash")).isNotEqualTo(plain);
    }

    @Test
    void flagsThatOnlyAvoidCompilingAreIgnored() {
        // FAIL_ON_PIPELINE_COMPILE_REQUIRED, in the 64-bit flags that old drivers lack.
        String flagged = PLAIN.replace("'flags':0", "'flags':0,'pNext':[{'sType':1000470005,'flags':256}]");
        assertThat(statistic(flagged, "fs", "Hash")).isEqualTo(statistic(PLAIN, "fs", "Hash"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'flags':0     | 'pNext':[{'sType':1000999000}]              | UNSUPPORTED | sType 1000999000",
                "'topology':3  | 'topology':3,'novelty':1                    | UNSUPPORTED | [novelty] in VkPipelineInput",
                "[0,1]         | [0,1,1000087000]                            | UNSUPPORTED | dynamicState 1000087000",
                "'flags':0     | 'flags':262144                              | UNSUPPORTED | VK_NV_device_generated_commands",
                "'format':109  | 'format':157                                | UNSUPPORTED | VkFormat 157",
                "'module':'a1' | 'module':'0'                                | UNSUPPORTED | without its SPIR-V",
                "'module':'a1' | 'module':'a2'                               | INVALID     | no vs entry point 'main'",
                "'stage':16    | 'stage':16,'specializationInfo':{'mapEntries':[{'offset':0,'size':4}]} | INVALID | within",
                "'topology':3  | 'topology':'three'                          | INVALID     | topology is not a number",
                "'flags':0     | 'pNext':[{'sType':1000290000,'libraries':['1']}] | INVALID | in a circle"
            })
    void stateThatCannotBeRebuiltGivesNoNumber(String from, String to, Status status, String cause) {
        Outcome outcome = run(PLAIN.replace(from, to));
        assertThat(outcome.status()).isEqualTo(status);
        assertThat(outcome.reason()).contains(cause);
    }

    private static SpirvModule compile(Path file, String source) throws IOException {
        try (Corpus corpus = Radv.scan(Files.writeString(file, "#version 450\n" + source))) {
            return corpus.jobs().get(0).stages().get(0).load().module();
        }
    }

    private long statistic(String pipeline, String stage, String name) {
        Outcome outcome = run(pipeline);
        assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.OK);
        Executable row = outcome.executables().stream()
                .filter(e -> e.stage().equals(stage))
                .findFirst()
                .orElseThrow();
        return row.values()[row.fields().indexOf(new Executable.Field(name, false))];
    }

    @Test
    void aDescriptorHeapsMappingDecidesTheCode() {
        String mapped = """
                {'stage':16,'name':'main','module':'a2','pNext':[{'sType':1000135006,'mappings':[{'bindingCount':1,
                'resourceMask':2147483647,'sourceData':{'constantOffset':{'heapOffset':%d,'embeddedSampler':{}}}}]}]}""";
        String heap = PLAIN.replace("'flags':0", "'pNext':[{'sType':1000470005,'flags':68719476736}]")
                .replace("'layout':'b1'", "'layout':'0'");
        try (Backend current = Radv.navi21("--mesa", Radv.currentMesa())) {
            List<Long> hashes = new ArrayList<>();
            for (int offset : new int[] {64, 4096, 64}) {
                Outcome outcome = run(current, heap.replace(FRAGMENT, mapped.formatted(offset)));
                assertThat(outcome.status()).as(outcome.reason()).isEqualTo(Status.OK);
                Executable fragment = outcome.executables().get(1);
                hashes.add(fragment.values()[fragment.fields().indexOf(new Executable.Field("Hash", false))]);
            }
            assertThat(hashes.get(0)).isEqualTo(hashes.get(2)).isNotEqualTo(hashes.get(1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"m1", "a750", "ad102"})
    void aPipelinesCodeDoesNotDependOnWhichCameBefore(String gpu) {
        String samples = PLAIN.replace("'rasterizationSamples':1", "'rasterizationSamples':4");
        String shaded = samples.replace("Samples':4", "Samples':4,'sampleShadingEnable':1,'minSampleShading':1.0");
        entries.put(0xc1L, entries.get(0xc1L).replace("'samples':1", "'samples':4"));
        List<List<Long>> figures = new ArrayList<>();
        for (List<String> pipelines : List.of(List.of(shaded), List.of(samples, shaded))) {
            try (Backend driver = Radv.open(gpu, CacheFile.none(), "--mesa", Radv.currentMesa())) {
                Outcome last = pipelines.stream()
                        .map(each -> run(driver, each))
                        .toList()
                        .get(pipelines.size() - 1);
                Executable fragment = last.executables().stream()
                        .filter(each -> each.stage().equals("fs"))
                        .findFirst()
                        .orElseThrow();
                figures.add(IntStream.range(0, fragment.values().length)
                        .filter(i -> !fragment.fields().get(i).statistic().equals("CompileTime"))
                        .mapToObj(i -> fragment.values()[i])
                        .toList());
            }
        }
        assertThat(figures.get(1)).isEqualTo(figures.get(0));
    }

    private Outcome run(String pipeline) {
        return run(backend, pipeline);
    }

    private Outcome run(Backend driver, String pipeline) {
        entries.put(1L, "'graphicsPipelines':{'1':" + pipeline + "}");
        return driver.compile(new Job("app", "1", List.of(), new Archive()), driver.targets())
                .get(0);
    }

    private final class Archive implements RecordedPipeline {
        @Override
        public List<Entry> entries() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Tag tag() {
            return Tag.GRAPHICS_PIPELINE;
        }

        @Override
        public long hash() {
            return 1;
        }

        @Override
        public byte[] json(Tag tag, long hash) {
            return utf8("{'version':6," + entries.get(hash) + "}");
        }

        @Override
        public SpirvModule module(long hash) {
            return MODULES.get(hash);
        }

        @Override
        public Optional<byte[]> applicationInfo() {
            return Optional.of(utf8(application));
        }

        @Override
        public Fingerprint fingerprint() {
            return Fingerprint.of(json(tag(), hash()));
        }

        private static byte[] utf8(String json) {
            return json.replace('\'', '"').getBytes(UTF_8);
        }
    }
}
