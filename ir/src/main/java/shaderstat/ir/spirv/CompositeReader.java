package shaderstat.ir.spirv;

import java.util.Arrays;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** Builds composites and takes them apart. Values are rows of scalars, so almost none of this leaves any code. */
final class CompositeReader {
    private static final int UNDEFINED_COMPONENT = -1;

    private final Translation reading;
    private final Emitter emitter;

    CompositeReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    void construct(Instruction in) {
        Instr[] row = new Instr[reading.types.get(in.operand(0)).slotBits().length];
        reading.spend(row.length);
        int filled = 0;
        for (int i = 2; i < in.count(); i++) {
            Instr[] part = reading.values.row(in.operand(i));
            if (part.length > row.length - filled) {
                throw in.invalid("has too many constituents");
            }
            System.arraycopy(part, 0, row, filled, part.length);
            filled += part.length;
        }
        if (filled < row.length && (in.count() != 3 || filled == 0)) {
            throw in.invalid("has too few constituents");
        }
        // One constituent fills a cooperative matrix, or a replicated composite.
        for (int i = filled; i < row.length; i++) {
            row[i] = row[i - filled];
        }
        reading.values.define(in, row);
    }

    void extract(Instruction in) {
        int slots = reading.types.get(in.operand(0)).slots;
        int from = locate(in, reading.values.type(in.operand(2)), 3, slots);
        reading.values.define(in, reading.values.slice(in.operand(2), from, slots));
    }

    void insert(Instruction in) {
        Instr[] part = reading.values.row(in.operand(2));
        Instr[] row = reading.values.row(in.operand(3)).clone();
        reading.spend(row.length);
        System.arraycopy(part, 0, row, locate(in, reading.values.type(in.operand(3)), 4, part.length), part.length);
        reading.values.define(in, row);
    }

    /** The first slot of the part that the literal indices name, which must have so many slots. */
    private static int locate(Instruction in, Type composite, int firstIndex, int slots) {
        long from = 0;
        Type type = composite;
        for (int i = firstIndex; i < in.count(); i++) {
            int index = in.operand(i);
            if (index < 0 || index >= type.length) {
                throw in.invalid("has an index out of range");
            }
            Type child = type.child(index);
            from += type.kind == Type.Kind.STRUCT
                    ? type.memberOffsets(MemoryLayout.SLOTS)[index]
                    : (long) index * child.slots;
            type = child;
        }
        if (type.slots != slots) {
            throw in.invalid("has types that do not agree");
        }
        return (int) from;
    }

    void shuffle(Instruction in) {
        Instr[] first = reading.values.row(in.operand(2));
        Instr[] second = reading.values.row(in.operand(3));
        Instr[] row = new Instr[in.count() - 4];
        for (int i = 0; i < row.length; i++) {
            int component = in.operand(i + 4);
            if (component == UNDEFINED_COMPONENT && first.length > 0) {
                row[i] = emitter.shader.undef(first[0].bits());
            } else if (component < 0 || component >= first.length + second.length) {
                throw in.invalid("has an index out of range");
            } else {
                row[i] = component < first.length ? first[component] : second[component - first.length];
            }
        }
        reading.values.define(in, row);
    }

    void extractDynamic(Instruction in) {
        Instr[] vector = vector(in);
        Instr index = reading.values.word(in, 3);
        Instr picked = vector[0];
        for (int i = 1; i < vector.length; i++) {
            picked = emitter.select(emitter.alu(Op.IEQ, index, emitter.int32(i)), vector[i], picked);
        }
        reading.values.define(in, picked);
    }

    void insertDynamic(Instruction in) {
        Instr[] row = vector(in).clone();
        Instr component = reading.values.scalar(in, 3);
        Instr index = reading.values.word(in, 4);
        for (int i = 0; i < row.length; i++) {
            row[i] = emitter.select(emitter.alu(Op.IEQ, index, emitter.int32(i)), component, row[i]);
        }
        reading.values.define(in, row);
    }

    /** The first operand, which must have at least one scalar. */
    Instr[] vector(Instruction in) {
        Instr[] row = reading.values.row(in.operand(2));
        if (row.length == 0) {
            throw in.invalid("has an operand of the wrong type");
        }
        return row;
    }

    void select(Instruction in) {
        int slots = reading.types.get(in.operand(0)).slots;
        Instr[] condition = vector(in);
        if (condition.length != slots) {
            condition = repeat(reading.values.scalar(in, 2), slots);
        }
        Instr[] chosen = reading.values.row(in, 3, slots);
        Instr[] other = reading.values.row(in, 4, slots);
        Instr[] row = new Instr[slots];
        for (int i = 0; i < slots; i++) {
            row[i] = emitter.select(condition[i], chosen[i], other[i]);
        }
        reading.values.define(in, row);
    }

    static Instr[] repeat(Instr scalar, int count) {
        Instr[] row = new Instr[count];
        Arrays.fill(row, scalar);
        return row;
    }
}
