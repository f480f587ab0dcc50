package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Op;

/** Hands each instruction within a block to the reader of its kind. */
final class OperationReader {
    private final Translation reading;
    private final ModuleIndex index;
    private final Emitter emitter;
    private final AluReader alu;
    private final GlslReader glsl;
    private final SubgroupReader subgroups;

    // The last extended instruction set that was named, as it seldom changes.
    private int setId;
    private String setName = "";

    OperationReader(Translation reading, ModuleIndex index, Emitter emitter) {
        this.reading = reading;
        this.index = index;
        this.emitter = emitter;
        alu = new AluReader(reading, emitter, index.decorations);
        glsl = new GlslReader(reading, emitter);
        subgroups = new SubgroupReader(reading, emitter);
    }

    /** Makes this instruction the origin of what is emitted next. */
    void begin(Instruction in) {
        reading.spend(1);
        emitter.builder.from(reading.debug.origin(in.opcode()));
    }

    /** As {@link #begin}, for a loop, which is made before its header is read but takes its line from there. */
    void beginLoop(int header, Instruction merge) {
        for (int at = index.blockStart(header); at < index.blockEnd(header); ) {
            Instruction in = index.at(at);
            reading.debug.lookAhead(in);
            at = in.end();
        }
        begin(merge);
    }

    void read(Instruction in) {
        Values values = reading.values;
        begin(in);
        switch (in.opcode()) {
            case SpvOpLoad -> reading.memory.load(in);
            case SpvOpStore -> reading.memory.store(in);
            case SpvOpCopyMemory -> reading.memory.copy(in);
            case SpvOpAccessChain,
                    SpvOpInBoundsAccessChain,
                    SpvOpPtrAccessChain,
                    SpvOpInBoundsPtrAccessChain,
                    SpvOpUntypedAccessChainKHR,
                    SpvOpUntypedInBoundsAccessChainKHR,
                    SpvOpUntypedPtrAccessChainKHR,
                    SpvOpUntypedInBoundsPtrAccessChainKHR -> reading.addresses.accessChain(in);
            case SpvOpBufferPointerEXT -> reading.addresses.bufferPointer(in);
            case SpvOpRawAccessChainNV -> reading.addresses.rawAccessChain(in);
            case SpvOpPtrEqual, SpvOpPtrNotEqual -> reading.pointerValues.compare(in);
            case SpvOpPtrDiff -> reading.pointerValues.subtract(in);
            case SpvOpArrayLength, SpvOpUntypedArrayLengthKHR -> reading.memory.arrayLength(in);
            case SpvOpVariable -> variable(in);
            case SpvOpFunctionCall -> reading.flow.call(in);
            case SpvOpPhi -> reading.flow.phi(in);
            case SpvOpExtInst, SpvOpExtInstWithForwardRefsKHR -> extended(in);
            case SpvOpUndef, SpvOpPoisonKHR -> reading.globals.define(in);
            case SpvOpLine -> reading.debug.setLine(in.operand(0), in.operand(1));
            case SpvOpNoLine -> reading.debug.clearLine();
            case SpvOpNop, SpvOpAssumeTrueKHR, SpvOpLifetimeStart, SpvOpLifetimeStop -> {}
            case SpvOpControlBarrier, SpvOpMemoryBarrier -> reading.order.barrier(in);
            case SpvOpDemoteToHelperInvocation -> emitter.builder.emit(Op.DEMOTE, 0, emitter.shader.bool(true));
            case SpvOpIsHelperInvocationEXT -> values.define(in, emitter.builder.emit(Op.IS_HELPER, 1));
            case SpvOpEmitVertex, SpvOpEmitStreamVertex -> {
                reading.globals.storeOutputs();
                emitter.builder.emit(Op.EMIT_VERTEX, 0).setImm(stream(in));
            }
            case SpvOpEndPrimitive, SpvOpEndStreamPrimitive ->
                emitter.builder.emit(Op.END_PRIMITIVE, 0).setImm(stream(in));
            case SpvOpAtomicFAddEXT, SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT -> reading.atomics.read(in);
            default -> {
                if (in.opcode() >= SpvOpAtomicLoad && in.opcode() <= SpvOpAtomicXor) {
                    reading.atomics.read(in);
                } else if (!readPure(in) && !reading.images.read(in) && !subgroups.read(in)) {
                    reading.opaque.read(in);
                }
            }
        }
        reading.debug.nameValues(in);
    }

    /** Reads what may also stand in a specialization constant. Returns false for anything else. */
    boolean readPure(Instruction in) {
        CompositeReader composites = reading.composites;
        switch (in.opcode()) {
            case SpvOpCompositeExtract -> composites.extract(in);
            case SpvOpCompositeConstruct, SpvOpCompositeConstructReplicateEXT -> composites.construct(in);
            case SpvOpCompositeInsert -> composites.insert(in);
            case SpvOpVectorShuffle -> composites.shuffle(in);
            case SpvOpVectorExtractDynamic -> composites.extractDynamic(in);
            case SpvOpVectorInsertDynamic -> composites.insertDynamic(in);
            case SpvOpSelect -> composites.select(in);
            case SpvOpCopyObject, SpvOpCopyLogical, SpvOpExpectKHR, SpvOpFreezeKHR ->
                reading.values.alias(in, in.operand(2));
            case SpvOpCooperativeMatrixLengthKHR, SpvOpCooperativeMatrixLengthNV ->
                reading.values.define(in, emitter.int32(reading.types.get(in.operand(2)).length));
            default -> {
                // A specialization constant is read in the middle of the instruction that first uses it.
                FloatControls.Decorated outer = emitter.decorated;
                emitter.decorated = decorated(in);
                boolean known = alu.read(in);
                emitter.decorated = outer;
                return known;
            }
        }
        return true;
    }

    private FloatControls.Decorated decorated(Instruction in) {
        return FloatControls.of(index.decorations, in.count() > 1 ? in.operand(1) : 0);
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
            setName = index.definition(in.operand(2), SpvOpExtInstImport).string(1);
            setId = in.operand(2);
        }
        if (setName.equals("GLSL.std.450")) {
            emitter.decorated = decorated(in);
            glsl.read(in);
            emitter.decorated = FloatControls.Decorated.NONE;
        } else if (setName.startsWith("SPV_AMD_")) {
            reading.opaque.read(in, Op.OPAQUE_READ, setName + "." + in.operand(3), "=__");
        } else if (setName.startsWith(DebugInfo.SET)) {
            reading.debug.read(in);
        } else if (!setName.startsWith("NonSemantic.") && !setName.contains("DebugInfo")) {
            throw in.unsupported("from the set " + setName);
        }
    }
}
