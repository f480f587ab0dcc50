package shaderstat.ir.text;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shaderstat.ir.Detail;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.LateStep;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Stage;
import shaderstat.ir.Variable;

/** Reads what {@link IrPrinter} prints, with any names. It checks the syntax, and leaves the rest to the verifier. */
public final class IrParser {
    private static final Map<String, Op> OPS = new HashMap<>();

    static {
        for (Op op : Op.values()) {
            OPS.put(op.label(), op);
        }
        OPS.remove(Op.CONST.label());
        OPS.remove(Op.UNDEF.label());
    }

    /** An operand that is filled in at the end, since a loop's phi names a value further on. */
    private record LateOperand(Instr phi, int index, String name, Line line) {}

    private final Shader shader = new Shader(ShaderInfo.of(Stage.CS));
    private final Map<String, Instr> values = new HashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, Origin> origins = new HashMap<>();
    private final List<LateOperand> lateOperands = new ArrayList<>();
    private Region region = shader.body();

    private IrParser() {}

    /** Throws {@link ShaderException} with the line and the cause of a mistake. */
    public static Shader parse(String text) {
        IrParser parser = new IrParser();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Line line = new Line(i + 1, lines.get(i));
            if (!line.atEnd()) {
                parser.statement(line);
                line.expectEnd();
            }
        }
        if (parser.region.parent() != null) {
            throw ShaderException.invalid(
                    "line " + parser.region.owner().origin().line() + ": its brace is never closed");
        }
        for (LateOperand late : parser.lateOperands) {
            late.phi().setArg(late.index(), parser.value(late.name(), late.line()));
        }
        return parser.shader;
    }

    private void statement(Line line) {
        if (line.accept("shader")) {
            header(line);
        } else if (line.accept("var")) {
            variable(line);
        } else if (line.accept("}")) {
            close(line);
        } else if (region.last().jump() != null) {
            throw line.error("nothing may follow a jump in its region");
        } else if (line.accept("if")) {
            branch(line);
        } else if (line.accept("loop")) {
            loop(line);
        } else if (line.peek().equals("break") || line.peek().equals("continue")) {
            jump(line);
        } else {
            instruction(line);
        }
    }

    private void header(Line line) {
        Stage stage = line.expect(Stage.values(), "a stage");
        int[] size = {1, 1, 1};
        if (line.acceptKey("size")) {
            for (int axis = 0; axis < size.length; axis++) {
                size[axis] = (int) line.number(line.next());
            }
        }
        shader.setInfo(new ShaderInfo(
                stage,
                size[0],
                size[1],
                size[2],
                line.setting("shared", 0),
                line.setting("vertices", 0),
                line.setting("subgroup", 0)));
        for (LateStep step : LateStep.values()) {
            if (line.accept(Words.of(step))) {
                shader.askFor(step);
            }
        }
    }

    private void variable(Line line) {
        String name = line.next();
        line.expect("=");
        ByteArrayOutputStream sizes = new ByteArrayOutputStream();
        while (!line.atEnd()) {
            int bits = line.bitSize(line.next());
            for (int count = line.repeats(Shader.MAX_SLOTS - sizes.size()); count > 0; count--) {
                sizes.write(bits);
            }
        }
        if (variables.put(name, shader.newVariable(sizes.toByteArray())) != null) {
            throw line.error(name + " is declared twice");
        }
    }

    private void branch(Line line) {
        Instr condition = value(line.next(), line);
        If.Hint hint = Objects.requireNonNullElse(line.accept(If.Hint.values()), If.Hint.NONE);
        line.expect("{");
        region = region.append(new If(condition, hint, origin(line))).thenRegion();
    }

    private void loop(Line line) {
        Loop.Hint hint = Objects.requireNonNullElse(line.accept(Loop.Hint.values()), Loop.Hint.NONE);
        boolean partial = line.accept("partial");
        line.expect("{");
        Loop loop = region.append(new Loop(hint, origin(line)));
        loop.setPartiallyUnrolled(partial);
        region = loop.body();
    }

    private void close(Line line) {
        if (region.parent() == null) {
            throw line.error("there is no brace to close");
        }
        if (region.owner() instanceof If branch && region == branch.thenRegion() && line.accept("else")) {
            line.expect("{");
            region = branch.elseRegion();
        } else if (region.owner() instanceof Loop loop && region == loop.body() && line.accept("continue")) {
            line.expect("{");
            region = loop.addContinueConstruct();
        } else {
            region = region.owner().region();
        }
    }

    private void jump(Line line) {
        Loop loop = region.loop();
        if (loop == null) {
            throw line.error("a jump stands outside any loop");
        }
        boolean leaves = line.next().equals("break");
        if (!leaves && !loop.body().encloses(region)) {
            throw line.error("a continue stands in its own continue construct");
        }
        region.last().addJump(leaves ? loop.breaks() : loop.continues(), shader);
    }

    private void instruction(Line line) {
        String name = line.peek().startsWith("%") ? line.next() : "";
        if (!name.isEmpty()) {
            line.expect("=");
        }
        String word = line.next();
        int dot = word.indexOf('.');
        Op op = OPS.get(dot < 0 ? word : word.substring(0, dot));
        if (op == null) {
            throw line.error("there is no opcode '" + word + "'");
        }
        int bits = dot < 0 ? Words.impliedBits(op) : line.bitSize(word.substring(dot + 1));
        Instr instr = region.last().append(operation(op, bits, line));
        if (!name.isEmpty() && values.put(name, instr) != null) {
            throw line.error(name + " is defined twice");
        }
    }

    private Instr operation(Op op, int bits, Line line) {
        Detail detail =
                op.detailType() == Variable.class ? known(variables, line.next(), line) : Details.parse(op, line);
        List<String> operands = new ArrayList<>();
        while (isOperand(line.peek())) {
            operands.add(line.next());
        }
        Op combiner = op.hasCombiner() ? combiner(line) : null;
        long immediate = line.acceptKey(Words.immediate(op)) ? line.number(line.next()) : 0;
        int extent = line.setting("extent", 0);
        int flags = line.flags(Words.FLAGS);
        Instr instr = shader.newInstr(op, bits, origin(line), new Instr[operands.size()])
                .setDetail(detail)
                .setImm(immediate)
                .setExtent(extent)
                .setFlags(flags);
        for (int i = 0; i < operands.size(); i++) {
            String operand = operands.get(i);
            boolean late = op == Op.PHI && operand.startsWith("%");
            instr.setArg(
                    i,
                    late || operand.equals(Words.DEAD_EDGE) ? shader.undef(Math.max(bits, 1)) : value(operand, line));
            if (late) {
                lateOperands.add(new LateOperand(instr, i, operand, line));
            }
        }
        return combiner == null ? instr : instr.setCombiner(combiner);
    }

    private static Op combiner(Line line) {
        line.expect("op");
        line.expect("=");
        return line.expect(Op.values(), "an opcode");
    }

    private static boolean isOperand(String word) {
        return !word.isEmpty()
                && ("%_-0123456789".indexOf(word.charAt(0)) >= 0
                        || word.equals("true")
                        || word.equals("false")
                        || word.startsWith("undef"));
    }

    /** Instructions marked with one {@code @name} or {@code @name:opcode} share an origin; any other has its own. */
    private Origin origin(Line line) {
        if (!line.peek().startsWith("@")) {
            return new Origin(0, null, line.lineNumber());
        }
        String word = line.next();
        int colon = word.indexOf(':');
        int opcode = colon < 0 ? 0 : (int) line.number(word.substring(colon + 1));
        return origins.computeIfAbsent(word, unused -> new Origin(opcode, null, line.lineNumber()));
    }

    private Instr value(String word, Line line) {
        return word.startsWith("%") ? known(values, word, line) : ConstantText.parse(shader, word, line);
    }

    private static <T> T known(Map<String, T> defined, String name, Line line) {
        T found = defined.get(name);
        if (found == null) {
            throw line.error(name + " is not defined");
        }
        return found;
    }
}
