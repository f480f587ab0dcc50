package shaderstat.harness.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.StageInput;
import shaderstat.harness.vulkan.device.VulkanException;
import shaderstat.ir.Bits;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.ir.edit.Cloner;
import shaderstat.ir.interpret.Inputs;
import shaderstat.ir.interpret.Memory;
import shaderstat.ir.interpret.ValueRange;
import shaderstat.ir.interpret.Workgroup;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.SpirvReader;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.proof.RevisionCheck;
import shaderstat.passes.revision.Presets;

/**
 * The outside check on the SPIR-V reader, the opcode table, the passes and the interpreter together: the optimised IR
 * must leave the buffers as a real driver does. {@code -Dshaderstat.programs=N} and {@code -Dshaderstat.seed} choose the
 * generated programs, and {@code -Dshaderstat.permutations=N} how many are run of each bundled one.
 */
class LavapipeTest {
    private static final int PROGRAMS = Integer.getInteger("shaderstat.programs", 20);
    private static final long FIRST_SEED = Long.getLong("shaderstat.seed", 0);
    private static final int PERMUTATIONS = Integer.getInteger("shaderstat.permutations", 1);
    private static final GpuModel GPU = GpuModels.load("navi21");
    private static final Resource PUSH_CONSTANTS = Resource.of(Space.PUSH_CONSTANT);
    private static final long MAX_STEPS = 50_000_000;

    /** Vulkan asks little more than this of a sine or an arc sine. */
    private static final double TOLERANCE = 2e-3;

    /** Where a generated program puts the floats that are not whole numbers. */
    private static final int ROUGH_BINDING = 3;

    private static Lavapipe open() {
        try {
            return new Lavapipe();
        } catch (VulkanException e) {
            return abort("lavapipe is not installed: " + e.getMessage());
        }
    }

    @Test
    void generatedProgramsLeaveTheSameBuffers(@TempDir Path folder) throws IOException {
        List<String> differences = new ArrayList<>();
        try (Lavapipe driver = open()) {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
                String source = GlslGenerator.generate(seed);
                Path file = Files.writeString(folder.resolve("generated.comp"), source);
                SpirvModule module;
                try (Corpus corpus = Corpus.scan(List.of(file), List.of(), List.of())) {
                    module = corpus.jobs().get(0).stages().get(0).load().module();
                }
                Run run = new Run(driver, new StageInput(Stage.CS, module, "main", Map.of(0, seed), 0), seed, 2048);
                Optional<String> difference = run.compare(buffer -> buffer.binding() == ROUGH_BINDING);
                if (difference.isPresent()) {
                    differences.add("seed " + seed + ": " + difference.get() + (PROGRAMS == 1 ? "\n" + source : ""));
                }
            }
        }
        assertThat(differences).isEmpty();
    }

    @Test
    void bundledComputeShadersLeaveTheSameBuffers() {
        Path shaders = Path.of(System.getProperty("shaderstat.checkout"), "corpus", "shaders");
        List<String> differences = new ArrayList<>();
        Map<String, Integer> compared = new HashMap<>();
        try (Lavapipe driver = open();
                Corpus corpus = Corpus.scan(List.of(shaders), List.of("**.comp"), List.of())) {
            Map<String, Integer> tried = new HashMap<>();
            for (Job job : corpus.jobs()) {
                String program = job.shader().split("@", -1)[0];
                if (tried.merge(program, 1, Integer::sum) <= PERMUTATIONS) {
                    Run run = new Run(driver, job.stages().get(0).load(), 0, 1 << 16);
                    if (run.usesOnlyBuffers() && !run.isRacy()) {
                        run.compare(buffer -> run.hasFloats(32) || run.hasFloats(64))
                                .ifPresent(how -> differences.add(job.shader() + ": " + how));
                        compared.merge(program, 1, Integer::sum);
                    }
                }
            }
        }
        System.out.println("compared with lavapipe: " + compared);
        assertThat(differences).isEmpty();
        assertThat(compared).hasSizeGreaterThanOrEqualTo(12);
    }

    /** One shader and its inputs. */
    private static final class Run {
        private final Lavapipe driver;
        private final StageInput input;
        private final Inputs inputs;
        private final int bufferBytes;
        private final Shader original;
        private final List<Instr> instructions = new ArrayList<>();
        private final Set<Resource> buffers = new LinkedHashSet<>();

        Run(Lavapipe driver, StageInput input, long seed, int bufferBytes) {
            this.driver = driver;
            this.input = input;
            this.bufferBytes = bufferBytes;
            inputs = new Inputs(seed, ValueRange.POSITIVE, bufferBytes);
            original = SpirvReader.read(
                    input.module(), input.entryPoint(), Stage.CS, input.specialization(), driver.subgroupSize());
            for (Block block = original.body().first();
                    block != null;
                    block = original.body().successor(block)) {
                for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                    instructions.add(instr);
                    if (instr.op() == Op.DESCRIPTOR) {
                        buffers.add(instr.resource());
                    }
                }
            }
        }

        boolean usesOnlyBuffers() {
            return buffers.stream().allMatch(buffer -> buffer.space() != Space.IMAGE && buffer.set() == 0);
        }

        boolean hasFloats(int bits) {
            return instructions.stream().anyMatch(instr -> instr.op() == Op.FMUL && instr.bits() == bits);
        }

        /** Made-up indices can send two invocations to one word, and then the driver's order is as right as ours. */
        boolean isRacy() {
            Memory forwards = interpret(original, false);
            Memory backwards = interpret(original, true);
            return buffers.stream()
                    .anyMatch(buffer -> !Arrays.equals(words(forwards, buffer), words(backwards, buffer)));
        }

        private Memory interpret(Shader shader, boolean backwards) {
            Verifier.verify(shader);
            return Workgroup.run(shader, inputs, RevisionCheck.wrappingSpaces(GPU), MAX_STEPS, backwards);
        }

        private int[] words(Memory memory, Resource buffer) {
            int[] words = new int[bufferBytes / Integer.BYTES];
            Arrays.setAll(words, i -> memory.word(buffer, (long) Integer.BYTES * i));
            return words;
        }

        private int[] initialWords(Resource resource, int bytes) {
            int[] words = new int[bytes / Integer.BYTES];
            Arrays.setAll(words, i -> inputs.word(resource, (long) Integer.BYTES * i));
            return words;
        }

        /** Words that no earlier run has asked for are drawn as floats, whose bits serve as random integers too. */
        Optional<String> compare(Predicate<Resource> isRough) {
            Map<Resource, int[]> words = new LinkedHashMap<>();
            buffers.forEach(buffer -> words.put(buffer, initialWords(buffer, bufferBytes)));
            try {
                driver.dispatch(input, words, initialWords(PUSH_CONSTANTS, Lavapipe.PUSH_CONSTANT_BYTES));
            } catch (VulkanException e) {
                return Optional.of("lavapipe refuses it: " + e.getMessage());
            }
            Shader optimised = Cloner.copyOf(original);
            PassManager.run(optimised, GPU, Presets.named("default"), null);
            Memory memory = interpret(optimised, false);
            boolean wrote = false;
            for (Resource buffer : buffers) {
                int[] theirs = words.get(buffer);
                int[] ours = words(memory, buffer);
                wrote |= !Arrays.equals(theirs, initialWords(buffer, bufferBytes));
                for (int i = 0; i < ours.length; i++) {
                    if (ours[i] != theirs[i] && !(isRough.test(buffer) && areClose(ours, theirs, i))) {
                        return Optional.of("word %d of binding %d is %#x (%s), and lavapipe's is %#x (%s)"
                                .formatted(
                                        i,
                                        buffer.binding(),
                                        ours[i],
                                        Float.intBitsToFloat(ours[i]),
                                        theirs[i],
                                        Float.intBitsToFloat(theirs[i])));
                    }
                }
            }
            return wrote ? Optional.empty() : Optional.of("it wrote nothing");
        }

        /** Whether the word is a float, or half of a double, that is close on both sides. */
        private boolean areClose(int[] ours, int[] theirs, int index) {
            return areClose(Integer.toUnsignedLong(ours[index]), Integer.toUnsignedLong(theirs[index]), 32)
                    || (index % 2 == 0 && hasFloats(64) && areClose(pair(ours, index), pair(theirs, index), 64));
        }

        private static long pair(int[] words, int index) {
            return (long) words[index + 1] << 32 | Integer.toUnsignedLong(words[index]);
        }

        /** Small integers look like denormals and negative ones like NaNs, so those get no tolerance. */
        private static boolean areClose(long ours, long theirs, int bits) {
            double a = Bits.toFloat(ours, bits);
            double b = Bits.toFloat(theirs, bits);
            if (ours == Bits.ofFloat(Double.NaN, bits) || a == b) {
                return a == b || Double.isNaN(b);
            }
            return Math.max(Math.abs(a), Math.abs(b)) >= Float.MIN_NORMAL
                    && Math.abs(a - b) <= TOLERANCE * (1 + Math.abs(b));
        }
    }
}
