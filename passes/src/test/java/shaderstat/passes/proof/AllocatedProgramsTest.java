package shaderstat.passes.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.ir.Shader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.FlatShader;
import shaderstat.passes.measure.machine.Demand;
import shaderstat.passes.measure.machine.MachineBlock;
import shaderstat.passes.measure.machine.MachineEdge;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineProgram;
import shaderstat.passes.measure.machine.MachineValue;
import shaderstat.passes.measure.registers.Allocator;
import shaderstat.passes.measure.registers.Liveness;
import shaderstat.passes.measure.registers.WaveLimits;
import shaderstat.passes.measure.schedule.LoadScheduler;
import shaderstat.passes.measure.select.StageCode;
import shaderstat.passes.revision.Presets;

/** Follows what each VGPR holds through scheduled and allocated code: every instruction must find its operands. */
class AllocatedProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("shaderstat.programs", 1000) / 5;

    @Test
    void everyOperandIsInItsRegister() {
        assertThat(checkPrograms(GpuModels.load("navi21"))).as("spills").isZero();
    }

    @Test
    void soItIsWhenRegistersAreScarce(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("tiny.toml"), "extends = \"navi21\"\n[limits]\nmax-vgprs = 12\n");
        assertThat(checkPrograms(GpuModels.load(file.toString()))).as("spills").isPositive();
    }

    private static int checkPrograms(GpuModel gpu) {
        int spills = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            Shader shader = ProgramGenerator.generate(seed);
            PassManager.run(shader, gpu, Presets.named("default"), null);
            WaveTarget target = WaveTarget.of(gpu, shader.info());
            MachineProgram program =
                    StageCode.select(FlatShader.of(shader), target).program();
            WaveLimits limits = new WaveLimits(target, 0);
            Demand demand = new LoadScheduler(program, gpu, limits, new Liveness(program).compute()).schedule();
            spills += new Allocator(program, gpu, limits, demand.vgprs(), demand.sgprs())
                    .allocate()
                    .spilledVgprs();
            check(program, "seed " + seed);
        }
        return spills;
    }

    private static void check(MachineProgram program, String name) {
        BitSet written = writtenByCode(program);
        List<int[]> atEnds = new ArrayList<>();
        for (MachineBlock block : program.blocks()) {
            int[] held = new int[program.firstSgpr()];
            Arrays.fill(held, -1);
            for (MachineValue[] arriving : List.of(block.liveIn(), block.phis())) {
                Arrays.stream(arriving)
                        .filter(AllocatedProgramsTest::inVgpr)
                        .forEach(value -> held[value.register()] = value.id());
            }
            for (int i = 0; i < block.size(); i++) {
                run(block.get(i), held, written, name);
            }
            atEnds.add(held);
        }
        for (MachineBlock block : program.blocks()) {
            for (MachineEdge edge : block.out()) {
                checkArrival(edge, atEnds.get(block.index()), written, name);
            }
        }
    }

    /** A value that is only half of another's instruction has none of its own, and cannot be followed. */
    private static BitSet writtenByCode(MachineProgram program) {
        BitSet written = new BitSet();
        for (MachineBlock block : program.blocks()) {
            Arrays.stream(block.phis()).forEach(phi -> written.set(phi.id()));
            for (int i = 0; i < block.size(); i++) {
                for (MachineValue result : block.get(i).results()) {
                    boolean moved = List.of("mov", "mov64", "swap", "reload")
                            .contains(block.get(i).name());
                    written.set(result.id(), written.get(result.id()) || !moved);
                }
            }
        }
        return written;
    }

    private static void run(MachineInstr instr, int[] held, BitSet written, String name) {
        MachineValue[] results = instr.results();
        if (instr.name().equals("swap") && inVgpr(results[0])) {
            int first = held[results[0].register()];
            held[results[0].register()] = results[0].id();
            held[results[1].register()] = first;
            return;
        }
        MachineValue[] operands = instr.operands();
        for (int i = 0; i < operands.length; i++) {
            if (inVgpr(operands[i]) && written.get(operands[i].id())) {
                assertThat(held[operands[i].register()])
                        .as("%s: %s", name, instr.name())
                        .isEqualTo(operands[i].id());
            }
            if (i > instr.tupleStart()
                    && i < instr.tupleStart() + instr.tupleLength()
                    && !instr.has(MachineInstr.LOOSE_TUPLE)) {
                assertThat(operands[i].register()).as("%s: a tuple", name).isEqualTo(operands[i - 1].register() + 1);
            }
        }
        Arrays.stream(results)
                .filter(AllocatedProgramsTest::inVgpr)
                .forEach(result -> held[result.register()] = result.id());
    }

    private static void checkArrival(MachineEdge edge, int[] held, BitSet written, String name) {
        for (MachineValue value : edge.to().liveIn()) {
            if (inVgpr(value) && edge.carries(value) && written.get(value.id())) {
                assertThat(held[value.register()])
                        .as("%s: into block %d", name, edge.to().index())
                        .isEqualTo(value.id());
            }
        }
        for (int i = 0; i < edge.inputs().length; i++) {
            MachineValue phi = edge.to().phis()[i];
            MachineValue input = edge.inputs()[i];
            if (inVgpr(phi) && input != null && written.get(input.id())) {
                assertThat(held[phi.register()])
                        .as("%s: a phi of block %d", name, edge.to().index())
                        .isIn(phi.id(), input.id());
            }
        }
    }

    private static boolean inVgpr(MachineValue value) {
        return value.isVector() && value.register() >= 0;
    }
}
