package shaderstat.ir.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.Detail;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.LateStep;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.ir.Variable;

/** Prints a shader. The text does not depend on ids, or on the order in which jumps were added. */
public final class IrPrinter {
    private static final String INDENT = "  ";

    /** Unrolling can nest thousands deep, where the spaces alone would take hundreds of megabytes. */
    private static final int MAX_INDENT = 128;

    private final StringBuilder out = new StringBuilder();
    private final IdentityHashMap<Instr, String> values = new IdentityHashMap<>();
    private final Map<Variable, String> variables = new LinkedHashMap<>();
    private final IdentityHashMap<Block, Integer> jumpOrder = new IdentityHashMap<>();

    /** Names come first, since a loop's phi names a value further on. */
    private IrPrinter(Shader shader) {
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.bits() > 0 || instr.op().signature().hasManyResults()) {
                    values.put(instr, "%" + values.size());
                }
                if (instr.detail() instanceof Variable variable) {
                    variables.putIfAbsent(variable, "$" + variables.size());
                }
            }
        }
    }

    /** Numbers the values and the variables in order. */
    public static String print(Shader shader) {
        return new IrPrinter(shader).shader(shader);
    }

    /** The line of one instruction, as {@link #print} has it. */
    public static String print(Shader shader, Instr instr) {
        IrPrinter printer = new IrPrinter(shader);
        printer.instruction(instr, List.of());
        return printer.out.toString();
    }

    /** Such as {@code buffer(set=0 binding=1)}. */
    public static String print(Resource resource) {
        return Details.print(resource);
    }

    private String shader(Shader shader) {
        header(shader);
        variables.forEach((variable, name) -> out.append("var " + name + " = " + Details.print(variable) + "\n"));
        region(shader.body(), "");
        return out.toString();
    }

    private void header(Shader shader) {
        ShaderInfo info = shader.info();
        List<LateStep> steps =
                Stream.of(LateStep.values()).filter(shader::asksFor).toList();
        if (info.equals(ShaderInfo.of(Stage.CS)) && steps.isEmpty()) {
            return;
        }
        out.append("shader ").append(info.stage().label());
        if (info.workgroupSize() != 1) {
            out.append(" size=" + info.sizeX() + "," + info.sizeY() + "," + info.sizeZ());
        }
        setting("shared", info.sharedBytes());
        setting("vertices", info.outputVertices());
        setting("subgroup", info.subgroupSize());
        steps.forEach(step -> out.append(' ').append(Words.of(step)));
        out.append('\n');
    }

    private void setting(String key, long value) {
        if (value != 0) {
            out.append(' ').append(key).append('=').append(value);
        }
    }

    private void region(Region region, String indent) {
        for (Block block = region.first(); ; ) {
            block(block, indent);
            Construct construct = block.nextConstruct();
            if (construct == null) {
                return;
            }
            out.append(indent);
            if (construct instanceof If branch) {
                branch(branch, indent);
            } else {
                loop((Loop) construct, indent);
            }
            out.append(indent).append("}\n");
            block = construct.after();
        }
    }

    private static String deeper(String indent) {
        return indent.length() < MAX_INDENT ? indent + INDENT : indent;
    }

    private void branch(If branch, String indent) {
        Instr condition = branch.condition();
        out.append("if ").append(condition.isFloating() ? ConstantText.print(condition, false) : name(condition));
        out.append(branch.hint() == If.Hint.NONE ? "" : " " + Words.of(branch.hint()));
        out.append(" {\n");
        region(branch.thenRegion(), deeper(indent));
        if (!branch.elseRegion().isEmpty()) {
            out.append(indent).append("} else {\n");
            region(branch.elseRegion(), deeper(indent));
        }
    }

    private void loop(Loop loop, String indent) {
        out.append(loop.hint() == Loop.Hint.NONE ? "loop" : "loop " + Words.of(loop.hint()));
        out.append(loop.isPartiallyUnrolled() ? " partial {\n" : " {\n");
        region(loop.body(), deeper(indent));
        if (loop.latch() != loop.body()) {
            out.append(indent).append("} continue {\n");
            region(loop.latch(), deeper(indent));
        }
    }

    private void block(Block block, String indent) {
        List<Integer> edges = block.hasPhis() ? edgesInProgramOrder(block) : List.of();
        for (Instr instr = block.first(); instr != null; instr = instr.next()) {
            out.append(indent);
            instruction(instr, instr.op() == Op.PHI ? edges : List.of());
            out.append('\n');
        }
        Label jump = block.jump();
        if (jump != null) {
            jumpOrder.put(block, jumpOrder.size());
            out.append(indent).append(jump.isBreak() ? "break\n" : "continue\n");
        }
    }

    private List<Integer> edgesInProgramOrder(Block block) {
        List<Integer> edges = new ArrayList<>();
        for (int edge = 0; edge < block.edgeCount(); edge++) {
            edges.add(edge);
        }
        boolean landsJumps = block.prev() == null
                ? block.region().parent() instanceof Loop loop && block != loop.header()
                : block.prev() instanceof Loop;
        if (landsJumps) {
            Label label = block.prev() instanceof Loop loop
                    ? loop.breaks()
                    : ((Loop) block.region().owner()).continues();
            edges.subList(0, label.jumpCount())
                    .sort(Comparator.comparing(edge -> jumpOrder.getOrDefault(label.jump(edge), 0)));
        }
        return edges;
    }

    /** For a phi, the edges give the order of its operands. */
    private void instruction(Instr instr, List<Integer> edges) {
        Op op = instr.op();
        out.append(values.containsKey(instr) ? name(instr) + " = " : "").append(op.label());
        out.append(instr.bits() == Words.impliedBits(op) ? "" : "." + instr.bits());
        Detail detail = instr.detail();
        out.append(
                detail == null
                        ? ""
                        : " "
                                + (detail instanceof Variable variable
                                        ? variables.get(variable)
                                        : Details.print(detail)));
        boolean byEdge = edges.size() == instr.argCount();
        for (int i = 0; i < instr.argCount(); i++) {
            int index = byEdge ? edges.get(i) : i;
            out.append(i == 0 ? " " : ", ");
            out.append(byEdge && !instr.block().isEdgeLive(index) ? Words.DEAD_EDGE : operand(instr, index));
        }
        attributes(instr);
    }

    private String operand(Instr user, int index) {
        return user.arg(index).isFloating() ? ConstantText.print(user, index) : name(user.arg(index));
    }

    /** A value that is in no block, as in IR that the verifier rejects, has no number. */
    private String name(Instr value) {
        return values.getOrDefault(value, "%?");
    }

    private void attributes(Instr instr) {
        if (instr.op().hasCombiner()) {
            out.append(" op=").append(instr.combiner().label());
        }
        setting(Words.immediate(instr.op()), instr.imm());
        setting("extent", instr.op().hasCombiner() ? 0 : instr.extent());
        for (Words.Flag flag : Words.FLAGS) {
            out.append(instr.has(flag.bit()) ? " " + flag.name() : "");
        }
    }
}
