package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/**
 * Operations that no pass needs to understand. One that is given a variable, such as a ray query or a payload, takes
 * the variable's scalars as operands and gives their new values as further results, so the variable still becomes SSA.
 */
final class OpaqueReader {
    private static final int OPERANDS_WITH_SCOPE =
            SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask;

    private final Translation reading;
    private final Emitter emitter;

    OpaqueReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    /** Reads an instruction as the opcode table describes it, and refuses one that it does not. */
    void read(Instruction in) {
        OpcodeTable.Shape shape = OpcodeTable.shape(in.opcode()).orElseThrow(in::unsupported);
        read(in, shape.op(), shape.operands());
    }

    /** Reads an instruction as an intrinsic that is named after its opcode. */
    void read(Instruction in, Op op, String shape) {
        read(in, op, OpcodeTable.name(in.opcode()).substring("Op".length()), shape);
    }

    /** @param shape the operands, in the letters of the opcode table */
    void read(Instruction in, Op op, String name, String shape) {
        boolean hasResult = shape.startsWith("=");
        List<Instr> args = new ArrayList<>();
        List<Pointer> variables = new ArrayList<>();
        int letter = hasResult ? 1 : 0;
        for (int at = hasResult ? 2 : 0; at < in.count(); at++) {
            char kind = letter < shape.length() ? shape.charAt(letter++) : 'i';
            if (kind == 'i') {
                addOperand(in.operand(at), op, args, variables);
            } else if (kind == 'p' || kind == 'c') {
                // With no such variable it is the incoming one, which is memory and needs no operand.
                int storage = kind == 'p' ? SpvStorageClassRayPayloadKHR : SpvStorageClassCallableDataKHR;
                int variable = reading.globals.variableAt(storage, reading.values.constant(in.operand(at)));
                addOperand(variable == 0 ? in.operand(at) : variable, op, args, variables);
            } else if (kind != '_') {
                int literal = in.operand(at);
                args.add(emitter.int32(literal));
                at += kind == 'm' ? Integer.bitCount(literal & (SpvMemoryAccessAlignedMask | OPERANDS_WITH_SCOPE)) : 0;
            }
        }
        Instr call = emitter.builder.emit(op, 0, args.toArray(new Instr[0])).setDetail(new Intrinsic(name));
        if (op == Op.OPAQUE) {
            reading.order.noteWrite(Space.BUFFER);
            reading.order.noteWrite(Space.IMAGE);
        }
        int results = 0;
        if (hasResult) {
            Instr[] row = emitter.results(call, reading.types.get(in.operand(0)), 0);
            reading.values.define(in, row);
            results = row.length;
        }
        for (Pointer variable : variables) {
            reading.memory.store(in, variable, emitter.results(call, variable.type, results));
            results += variable.type.slots;
        }
    }

    private void addOperand(int id, Op op, List<Instr> args, List<Pointer> variables) {
        if (!reading.values.isPointer(id)) {
            Collections.addAll(args, reading.values.row(id));
            return;
        }
        Pointer pointer = reading.values.pointer(id);
        if (pointer.local == null) {
            args.add(reading.addresses.handle(pointer));
            args.add(reading.addresses.offset(pointer));
        } else {
            Collections.addAll(args, reading.memory.load(pointer));
            if (op == Op.OPAQUE) {
                variables.add(pointer);
            }
        }
    }
}
