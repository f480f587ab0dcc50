package shaderstat.passes.measure.select;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Op;
import shaderstat.passes.measure.analysis.AnalysedShader;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.flat.Listing;
import shaderstat.passes.measure.machine.Bank;
import shaderstat.passes.measure.machine.InstrClass;
import shaderstat.passes.measure.machine.Literals;
import shaderstat.passes.measure.machine.MachineInstr;
import shaderstat.passes.measure.machine.MachineValue;

/**
 * The machine values that hold each entry of a listing, and the copies that bring one to the bank where it is needed.
 * A 64-bit entry has two parts. A boolean is a mask of lanes, and may also be in the condition bit.
 */
final class EntryValues {
    private final Listing listing;
    private final Placement placement;
    private final MachineBuilder builder;

    /** By twice the entry plus the part: the value, and its latest copy in the other bank or in the condition bit. */
    private final @Nullable MachineValue[] values;

    private final @Nullable MachineValue[] copies;

    EntryValues(AnalysedShader shader, MachineBuilder builder) {
        listing = shader.listing();
        placement = shader.placement();
        this.builder = builder;
        values = new MachineValue[2 * listing.size()];
        copies = new MachineValue[values.length];
    }

    int parts(int entry) {
        return listing.bits(entry) == Long.SIZE ? 2 : 1;
    }

    void bind(int entry, int part, MachineValue value) {
        values[2 * entry + part] = value;
    }

    /** Makes and binds a value for each part, in the bank that its unit writes. */
    MachineValue[] define(int entry, boolean vector) {
        MachineValue[] results = new MachineValue[listing.bits(entry) == 0 ? 0 : parts(entry)];
        for (int part = 0; part < results.length; part++) {
            results[part] = listing.bits(entry) == 1 ? builder.mask() : vector ? builder.vector() : builder.scalar(1);
            bind(entry, part, results[part]);
        }
        return results;
    }

    /** The same in the bank where the entry is kept. */
    MachineValue[] define(int entry) {
        return define(entry, placement.inVgpr(entry));
    }

    MachineValue get(int entry) {
        return get(entry, 0);
    }

    MachineValue get(int entry, int part) {
        MachineValue value = values[2 * entry + part];
        if (value == null) {
            boolean known = listing.op(entry) == Op.CONST && part == 0;
            value = known ? builder.program.newValue(Bank.CONSTANT, 0, 0, listing.instr(entry)) : builder.immediate;
            bind(entry, part, value);
        }
        return value;
    }

    /** All parts of the operands from this one on, as they are. */
    MachineValue[] operands(int entry, int first) {
        MachineValue[] read = new MachineValue[2 * Math.max(0, listing.arity(entry) - first)];
        int count = 0;
        for (int i = first; i < listing.arity(entry) && count + 2 < MachineInstr.MAX_OPERANDS; i++) {
            for (int part = 0; part < parts(listing.operand(entry, i)); part++) {
                read[count++] = get(listing.operand(entry, i), part);
            }
        }
        return MachineValue.copyOf(read, count);
    }

    /** In a VGPR. A copy serves the rest of its block. */
    MachineValue vector(int entry, int part) {
        MachineValue value = get(entry, part);
        if (value.isVector()) {
            return value;
        }
        MachineValue copy = copies[2 * entry + part];
        if (copy == null || !copy.isVector() || copy.block() != builder.block().index()) {
            copy = toVector(value);
            copies[2 * entry + part] = copy;
        }
        return copy;
    }

    /** The value if it is in a VGPR, or else a new copy. */
    MachineValue toVector(MachineValue value) {
        if (value.isVector()) {
            return value;
        }
        MachineValue[] copy = {builder.vector()};
        builder.emit(InstrClass.VALU, "mov", copy, value)
                .with(MachineInstr.DUAL_ISSUE)
                .addWords(Literals.isLiteral(value) ? 1 : 0);
        return copy[0];
    }

    /** In an SGPR, or a constant. It must be the same for all lanes. */
    MachineValue scalar(int entry, int part) {
        MachineValue value = get(entry, part);
        return value.isVector() ? inSgpr(entry, part, InstrClass.VALU, "read_first") : value;
    }

    /** A constant in an SGPR, for instructions that share it or have no room for it. */
    MachineValue heldConstant(int entry) {
        return inSgpr(entry, 0, InstrClass.SALU, "mov");
    }

    private MachineValue inSgpr(int entry, int part, InstrClass kind, String name) {
        MachineValue copy = copies[2 * entry + part];
        if (copy == null || copy.bank() != Bank.SCALAR || !builder.isInScope(copy)) {
            copy = builder.scalar(1);
            builder.emit(kind, name, new MachineValue[] {copy}, get(entry, part))
                    .addWords(kind == InstrClass.SALU ? 1 : 0);
            copies[2 * entry + part] = copy;
        }
        return copy;
    }

    /** Notes that the condition bit has been set to a uniform boolean. */
    void bindFlag(int entry, MachineValue flag) {
        copies[2 * entry] = flag;
    }

    /** A uniform boolean in the condition bit. */
    MachineValue flag(int entry) {
        MachineValue flag = copies[2 * entry];
        if (flag == null || flag.bank() != Bank.FLAG || !builder.holds(flag)) {
            flag = builder.define(InstrClass.SALU, "test", builder.flag(), get(entry));
            bindFlag(entry, flag);
        }
        return flag;
    }
}
