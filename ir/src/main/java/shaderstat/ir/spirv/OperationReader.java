package shaderstat.ir.spirv;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;

/** Hands each instruction within a block to the reader of its kind, and keeps track of source lines. */
final class OperationReader {
    private static final int SCOPE_SUBGROUP = 3;
    private static final int DEBUG_LINE = 103;

    private final Translation reading;
    private final ModuleIndex index;
    private final Emitter emitter;
    private final AluReader alu;
    private final GlslReader glsl;
    private final SubgroupReader subgroups;

    // The last extended instruction set and the last file that were named, as they seldom change.
    private int setId;
    private String setName = "";
    private int fileId;
    private @Nullable String file;
    private int line;

    OperationReader(Translation reading, ModuleIndex index, Emitter emitter) {
        this.reading = reading;
        this.index = index;
        this.emitter = emitter;
        alu = new AluReader(reading, emitter);
        glsl = new GlslReader(reading, emitter);
        subgroups = new SubgroupReader(reading, emitter);
    }

    /** Makes this instruction the origin of what is emitted next. */
    void begin(Instruction in) {
        reading.spend(1);
        emitter.builder.from(new Origin(in.opcode(), file, line));
    }

    /** As {@link #begin}, for a loop, which is made before its header is read but takes its line from there. */
    void beginLoop(int header, Instruction merge) {
        for (int at = index.blockStart(header); at < index.blockEnd(header); ) {
            Instruction in = index.at(at);
            if (in.opcode() == Spv.LINE) {
                setLine(in.operand(0), in.operand(1));
            }
            at = in.end();
        }
        begin(merge);
    }

    void read(Instruction in) {
        Values values = reading.values;
        begin(in);
        switch (in.opcode()) {
            case Spv.LOAD -> reading.memory.load(in);
            case Spv.STORE -> reading.memory.store(in);
            case Spv.COPY_MEMORY -> reading.memory.copy(in);
            case Spv.ACCESS_CHAIN,
                    Spv.IN_BOUNDS_ACCESS_CHAIN,
                    Spv.PTR_ACCESS_CHAIN,
                    Spv.IN_BOUNDS_PTR_ACCESS_CHAIN,
                    Spv.UNTYPED_ACCESS_CHAIN_KHR,
                    Spv.UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR,
                    Spv.UNTYPED_PTR_ACCESS_CHAIN_KHR,
                    Spv.UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR -> reading.addresses.accessChain(in);
            case Spv.BUFFER_POINTER_EXT -> reading.addresses.bufferPointer(in);
            case Spv.RAW_ACCESS_CHAIN_NV -> reading.addresses.rawAccessChain(in);
            case Spv.PTR_EQUAL, Spv.PTR_NOT_EQUAL -> reading.pointerValues.compare(in);
            case Spv.PTR_DIFF -> reading.pointerValues.subtract(in);
            case Spv.ARRAY_LENGTH, Spv.UNTYPED_ARRAY_LENGTH_KHR -> reading.memory.arrayLength(in);
            case Spv.VARIABLE -> variable(in);
            case Spv.FUNCTION_CALL -> reading.flow.call(in);
            case Spv.PHI -> reading.flow.phi(in);
            case Spv.EXT_INST, Spv.EXT_INST_WITH_FORWARD_REFS_KHR -> extended(in);
            case Spv.UNDEF, Spv.POISON_KHR -> reading.globals.define(in);
            case Spv.LINE -> setLine(in.operand(0), in.operand(1));
            case Spv.NO_LINE -> line = 0;
            case Spv.NOP, Spv.ASSUME_TRUE_KHR, Spv.LIFETIME_START, Spv.LIFETIME_STOP -> {}
            case Spv.CONTROL_BARRIER ->
                emitter.builder.emit(Op.BARRIER, 0).setImm(values.constant(in.operand(0)) == SCOPE_SUBGROUP ? 1 : 0);
            case Spv.MEMORY_BARRIER -> emitter.builder.emit(Op.MEMORY_BARRIER, 0);
            case Spv.DEMOTE_TO_HELPER_INVOCATION -> emitter.builder.emit(Op.DEMOTE, 0, emitter.shader.bool(true));
            case Spv.IS_HELPER_INVOCATION_EXT -> values.define(in, emitter.builder.emit(Op.IS_HELPER, 1));
            case Spv.EMIT_VERTEX, Spv.EMIT_STREAM_VERTEX -> {
                reading.globals.storeOutputs();
                emitter.builder.emit(Op.EMIT_VERTEX, 0).setImm(stream(in));
            }
            case Spv.END_PRIMITIVE, Spv.END_STREAM_PRIMITIVE ->
                emitter.builder.emit(Op.END_PRIMITIVE, 0).setImm(stream(in));
            case Spv.ATOMIC_F_ADD_EXT, Spv.ATOMIC_F_MIN_EXT, Spv.ATOMIC_F_MAX_EXT -> reading.memory.atomic(in);
            default -> {
                if (in.opcode() >= Spv.ATOMIC_LOAD && in.opcode() <= Spv.ATOMIC_XOR) {
                    reading.memory.atomic(in);
                } else if (!readPure(in) && !reading.images.read(in) && !subgroups.read(in)) {
                    reading.opaque.read(in);
                }
            }
        }
    }

    /** Reads what may also stand in a specialization constant. Returns false for anything else. */
    boolean readPure(Instruction in) {
        CompositeReader composites = reading.composites;
        switch (in.opcode()) {
            case Spv.COMPOSITE_EXTRACT -> composites.extract(in);
            case Spv.COMPOSITE_CONSTRUCT, Spv.COMPOSITE_CONSTRUCT_REPLICATE_EXT -> composites.construct(in);
            case Spv.COMPOSITE_INSERT -> composites.insert(in);
            case Spv.VECTOR_SHUFFLE -> composites.shuffle(in);
            case Spv.VECTOR_EXTRACT_DYNAMIC -> composites.extractDynamic(in);
            case Spv.VECTOR_INSERT_DYNAMIC -> composites.insertDynamic(in);
            case Spv.SELECT -> composites.select(in);
            case Spv.COPY_OBJECT, Spv.COPY_LOGICAL, Spv.EXPECT_KHR, Spv.FREEZE_KHR ->
                reading.values.alias(in, in.operand(2));
            case Spv.COOPERATIVE_MATRIX_LENGTH_KHR, Spv.COOPERATIVE_MATRIX_LENGTH_NV ->
                reading.values.define(in, emitter.int32(reading.types.get(in.operand(2)).length));
            default -> {
                // A specialization constant is read in the middle of the instruction that first uses it.
                int outerFlags = emitter.builder.swapAluFlags(flags(in));
                boolean known = alu.read(in);
                emitter.builder.swapAluFlags(outerFlags);
                return known;
            }
        }
        return true;
    }

    private int flags(Instruction in) {
        int id = in.count() > 1 ? in.operand(1) : 0;
        if (id <= 0 || id >= index.module.idBound()) {
            return 0;
        }
        boolean exact = index.decorations.has(id, Decoration.NO_CONTRACTION);
        boolean noWrap = in.opcode() == Spv.I_ADD && index.decorations.has(id, Decoration.NO_UNSIGNED_WRAP);
        return (exact ? Instr.EXACT : 0) | (noWrap ? Instr.NO_UNSIGNED_WRAP : 0);
    }

    private long stream(Instruction in) {
        return in.count() == 0 ? 0 : reading.values.constant(in.operand(0));
    }

    private void variable(Instruction in) {
        Pointer pointer = reading.locals.declare(reading.types.pointee(reading.types.get(in.operand(0))));
        reading.values.define(in, pointer);
        if (in.count() > 3) {
            reading.memory.store(in, pointer, reading.values.row(in.operand(3)));
        }
    }

    private void extended(Instruction in) {
        if (in.operand(2) != setId) {
            setName = index.definition(in.operand(2), Spv.EXT_INST_IMPORT).string(1);
            setId = in.operand(2);
        }
        if (setName.equals("GLSL.std.450")) {
            emitter.builder.swapAluFlags(flags(in));
            glsl.read(in);
            emitter.builder.swapAluFlags(0);
        } else if (setName.startsWith("SPV_AMD_")) {
            reading.opaque.read(in, Op.OPAQUE_READ, setName + "." + in.operand(3), "=__");
        } else if (setName.startsWith("NonSemantic.Shader.DebugInfo") && in.operand(3) == DEBUG_LINE) {
            setLine(index.definition(in.operand(4)).operand(4), (int) reading.values.constant(in.operand(5)));
        } else if (!setName.startsWith("NonSemantic.") && !setName.contains("DebugInfo")) {
            throw in.unsupported("from the set " + setName);
        }
    }

    private void setLine(int fileString, int number) {
        if (fileString != fileId) {
            file = index.definition(fileString, Spv.STRING).string(1);
            fileId = fileString;
        }
        line = number;
    }
}
